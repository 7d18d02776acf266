# The GPU box: the language model and Whisper on one 80 GB H100. See docs/deployment.md.
name: chat-agent-gpu

x-model-server: &model-server
  restart: unless-stopped
  init: true
  deploy:
    resources:
      reservations:
        devices:
          - driver: nvidia
            device_ids: ["${GPU_ID:-0}"]
            capabilities: [gpu]

services:
  vllm:
    <<: *model-server
    image: ${CHAT_AGENT_REGISTRY:-localhost}/chat-agent-vllm:${CHAT_AGENT_VERSION:-local}
    build: .
    # 68 GB: 31 for the weights and the rest for the token cache. What is left is Whisper's.
    command: ["--gpu-memory-utilization", "${VLLM_GPU_SHARE:-0.85}"]
    environment:
      VLLM_API_KEY: ${GPU_API_KEY:?Set it to a long random secret}
      VLLM_NO_USAGE_STATS: "1"
    ports:
      - ${GPU_ADDRESS:?Set it to this machine's private address}:8000:8000
    volumes:
      - vllm-models:/models
    shm_size: 8gb
    # vLLM sizes its cache by watching the GPU's memory, which must hold still meanwhile.
    depends_on:
      whisper:
        condition: service_healthy

  whisper:
    <<: *model-server
    image: ${CHAT_AGENT_REGISTRY:-localhost}/chat-agent-whisper:${CHAT_AGENT_VERSION:-local}
    build:
      context: ..
      dockerfile: whisper_worker/Dockerfile
    # CTranslate2 has no memory limit; the number of phrases at once is what bounds it.
    command: ["--device", "cuda", "--compute-type", "float16", "--concurrency", "${WHISPER_CONCURRENCY:-2}"]
    environment:
      WHISPER_API_KEY: ${GPU_API_KEY:?Set it to a long random secret}
    ports:
      - ${GPU_ADDRESS:?Set it to this machine's private address}:8001:8001
    volumes:
      - whisper-models:/models

volumes:
  vllm-models:
  whisper-models:
