# aebench with the pinned tools. `make bench CONTAINER=docker` builds and runs it.
ARG BASE=debian:13
FROM ${BASE}

RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        ca-certificates git python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home bench \
    && python3 -m venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH AEBENCH_CACHE=/cache PIP_NO_CACHE_DIR=1

# The dependencies and the tools come first, so that a change to a core downloads nothing.
WORKDIR /opt/aebench
COPY pyproject.toml ./
COPY configs/python-pins.txt configs/toolchain.toml configs/
RUN python -c "import tomllib; \
print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" > needs.txt \
    && pip install --quiet --no-deps --require-hashes -r configs/python-pins.txt \
    && pip install --quiet -r needs.txt
COPY flow/aebench/*.py flow/aebench/
COPY flow/aebench/toolchain flow/aebench/toolchain
# The caller's own user id runs the container, so anyone may write to the cache.
RUN PYTHONPATH=flow python -c "from aebench.toolchain.tools import toolchain; toolchain(print)" \
    && PYTHONPATH=flow python -c "from aebench.toolchain.ghdl import obtain_ghdl; obtain_ghdl()" \
    && PYTHONPATH=flow python -c "from aebench.toolchain.netgen import obtain_netgen; obtain_netgen()" \
    && mkdir /cache/steps /cache/pdk /cache/on-demand \
    && chmod -R a+rX /cache \
    && chmod 1777 /cache /cache/steps /cache/pdk /cache/on-demand /cache/tools

COPY . .
RUN pip install --quiet --no-deps .

USER bench
ENV HOME=/tmp
WORKDIR /home/bench
ENTRYPOINT ["aebench"]
