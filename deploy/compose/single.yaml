# One node on SQLite, with automatic TLS. See docs/hosting.md.
name: quietus

services:
  quietus:
    extends: {file: parts.yaml, service: node}
    volumes: ["games:/data"]

  proxy:
    extends: {file: parts.yaml, service: proxy}
    environment:
      NODES: quietus:8470
    depends_on: [quietus]

volumes:
  games:
  certificates:
