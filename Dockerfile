# The base needs Python 3.11 to 3.13 as python3, with its venv module, and apt.
ARG BASE=python:3.13-slim-bookworm

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 UV_NO_CACHE=1 UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never

# gcc is for the server's busiest modules, and for pymunk on arm64.
# Debian's own Python keeps its headers in a package of their own.
# Debian drops old versions from its mirrors, so pinned ones would soon stop building.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends gcc libc6-dev python3-dev \
    && rm -rf /var/lib/apt/lists/* \
    && python3 -m venv /opt/uv \
    && /opt/uv/bin/pip install uv==0.14.0 \
    && python3 -m venv --without-pip /opt/spellbrink
ENV PATH=/opt/uv/bin:$PATH VIRTUAL_ENV=/opt/spellbrink

WORKDIR /src
COPY pyproject.toml constraints.txt ./
# What only the game's window needs is left out.
RUN printf 'arcade\nsoundfile\n' >client-only.txt \
    && uv pip install --requirements pyproject.toml --constraints constraints.txt --excludes client-only.txt
COPY README.md LICENSE ./
COPY maps maps
COPY shared shared
COPY server server
COPY scripts/compile.py scripts/
RUN uv pip install --no-deps . && rm /opt/spellbrink/bin/spellbrink \
    && uv pip install --target /opt/mypyc --group compile --constraints constraints.txt \
    && PYTHONPATH=/opt/mypyc /opt/spellbrink/bin/python scripts/compile.py /opt/spellbrink/lib/python3*/site-packages

FROM ${BASE}
COPY --from=build /opt/spellbrink /opt/spellbrink
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data --shell /usr/sbin/nologin spellbrink \
    && install -d -o spellbrink -g spellbrink /data /data/maps

# Multicast does not leave a container's own network, so announcing there would be of no use.
ENV PATH=/opt/spellbrink/bin:$PATH \
    PYTHONDONTWRITEBYTECODE=1 \
    OPENBLAS_NUM_THREADS=1 \
    SPELLBRINK_HOME=/data \
    SPELLBRINK_DATA=/data \
    SPELLBRINK_LAN=0
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 28777/tcp 28777/udp
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s --retries=2 \
    CMD ["python3", "-P", "-m", "server.operation.health", "/data"]
ENTRYPOINT ["spellbrink-server"]
