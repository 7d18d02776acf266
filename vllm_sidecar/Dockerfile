# vLLM with the flags that the gateway relies on. The compose file adds the share of the GPU.
ARG VLLM_IMAGE=docker.io/vllm/vllm-openai:v0.33.0

FROM ${VLLM_IMAGE}
ENV HF_HOME=/models
VOLUME /models
EXPOSE 8000
# The first start downloads 31 GB.
HEALTHCHECK --interval=15s --timeout=5s --start-period=60m \
    CMD ["python3", "-c", "import urllib.request as http; http.urlopen('http://127.0.0.1:8000/health')"]
# The length is the gateway's budget: 6,144 tokens in and 2,048 out.
ENTRYPOINT ["vllm", "serve", "Qwen/Qwen3.8-27B-FP8", \
    "--served-model-name", "Qwen3.8-27B-FP8", \
    "--language-model-only", \
    "--max-model-len", "8192", \
    "--enable-prefix-caching", \
    "--enable-auto-tool-choice", \
    "--tool-call-parser", "qwen3_coder", \
    "--reasoning-parser", "qwen3"]
