# Adds WebRTC for voice. Without it, the page sends audio over a WebSocket.
services:
  app:
    environment:
      CHAT_AGENT_RTC_PORTS: 40000-40099
      CHAT_AGENT_RTC_ANNOUNCED_IP: ${CHAT_AGENT_RTC_ANNOUNCED_IP:?Set it to the address at which browsers reach this machine}
    ports:
      - 40000-40099:40000-40099/udp
