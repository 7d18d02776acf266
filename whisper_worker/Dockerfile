# Build from the repository's root. CTranslate2 needs cuBLAS 12 and cuDNN 9.
ARG CUDA_IMAGE=docker.io/nvidia/cuda:12.8.1-cudnn-runtime-ubuntu24.04

FROM ${CUDA_IMAGE} AS base
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends ca-certificates python3 python3-venv \
    && rm -rf /var/lib/apt/lists/*

FROM base AS environment
ENV PATH=/opt/uv/bin:$PATH UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
RUN python3 -m venv /opt/uv && pip install --no-cache-dir uv==0.13.15
WORKDIR /src
COPY pyproject.toml uv.lock ./
RUN uv export --frozen --all-extras --no-hashes --no-emit-project --quiet --output-file locked.txt \
    && uv venv --python /usr/bin/python3 /opt/whisper \
    && uv pip install --python /opt/whisper --constraints locked.txt litestar pydantic uvicorn whisper-ctranslate2

FROM base
RUN useradd --uid 10001 --home-dir /models whisper && install -d -o whisper -g whisper /models
COPY --from=environment /opt/whisper /opt/whisper
COPY whisper_worker /srv/whisper_worker
ENV PATH=/opt/whisper/bin:$PATH ORT_DISABLE_TELEMETRY=1
USER 10001
WORKDIR /srv
VOLUME /models
EXPOSE 8001
HEALTHCHECK --interval=15s --timeout=5s --start-period=15m \
    CMD ["python3", "-c", "import urllib.request as http; http.urlopen('http://127.0.0.1:8001/health')"]
ENTRYPOINT ["python3", "-m", "whisper_worker", "--host", "0.0.0.0", "--port", "8001"]
