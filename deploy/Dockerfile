# From the repository's root: docker build -f deploy/Dockerfile -t quietus .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python3 -m venv --without-pip /opt/quietus \
    && python3 -m pip --python /opt/quietus/bin/python \
        install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.11-slim-bookworm
COPY --from=build /opt/quietus /opt/quietus
RUN install -d -o 10001 -g 10001 -m 700 /data
ENV PATH=/opt/quietus/bin:$PATH \
    HOME=/data \
    QUIETUS_HOST=0.0.0.0 \
    QUIETUS_PORT=8470 \
    QUIETUS_DB=/data/games.db
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8470
HEALTHCHECK --interval=10s --timeout=8s --start-period=20s \
    CMD ["python3", "-c", "import os, sys, http.client as h; c = h.HTTPConnection('127.0.0.1', int(os.environ['QUIETUS_PORT'])); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["quietus"]
CMD ["serve"]
