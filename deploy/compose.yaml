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
