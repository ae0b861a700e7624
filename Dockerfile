# Any Debian 12 image will do as the base; it needs `clang-22` in its package sources.
ARG BASE_IMAGE=debian:bookworm-slim

FROM ${BASE_IMAGE} AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates gcc libc6-dev python3-dev python3-venv
RUN python3 -m venv /opt/kernelfit
WORKDIR /source
COPY pyproject.toml setup.py README.md ./
COPY client client
COPY service service
RUN /opt/kernelfit/bin/pip install --no-cache-dir . && /opt/kernelfit/bin/pip uninstall --yes pip setuptools

FROM ${BASE_IMAGE}
# clang and libclc compile OpenCL C, and llvm-22 has the disassembler.
RUN apt-get update \
    && apt-get install -y --no-install-recommends clang-22 libclc-22 llvm-22 python3 tini \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin kernelfit
COPY --from=build /opt/kernelfit /opt/kernelfit
# All that the service writes is under /tmp, so the root file system can be read-only.
ENV PATH=/opt/kernelfit/bin:$PATH \
    KERNELFIT_LISTEN=0.0.0.0:50051 \
    KERNELFIT_HTTP_LISTEN=0.0.0.0:9090 \
    KERNELFIT_CACHE_DIR=/tmp/cache
USER 10001
EXPOSE 50051 9090
HEALTHCHECK --interval=10s --timeout=5s --start-period=15s \
    CMD ["python3", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:9090/readyz', timeout=4)"]
ENTRYPOINT ["tini", "--", "kernelfit"]
CMD ["serve"]
