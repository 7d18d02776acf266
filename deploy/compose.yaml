# The app with its embedded database. Its settings go in deploy/.env. See docs/deployment.md.
name: chat-agent

services:
  app:
    image: ${CHAT_AGENT_REGISTRY:-localhost}/chat-agent:${CHAT_AGENT_VERSION:-local}
    build: ..
    restart: unless-stopped
    env_file:
      - path: .env
        required: false
    # These may also come from Compose's own environment, where `chat-agent node` puts them.
    environment:
      CHAT_AGENT_LLM_URL: ${CHAT_AGENT_LLM_URL:-off}
      CHAT_AGENT_ASR_URL: ${CHAT_AGENT_ASR_URL:-off}
      CHAT_AGENT_LLM_MODEL:
      CHAT_AGENT_LLM_API_KEY:
      CHAT_AGENT_ASR_API_KEY:
      CHAT_AGENT_WEATHER_URL:
      CHAT_AGENT_PUBLIC_URL:
      CHAT_AGENT_MAX_ACTIVE:
      CHAT_AGENT_LOG_LEVEL:
      CHAT_AGENT_ADMINS:
    ports:
      # Only for the proxy on this machine, which adds TLS.
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
      - backups:/backups
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    shm_size: 256mb
    stop_grace_period: 30s

volumes:
  data:
  backups:
