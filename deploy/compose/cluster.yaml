# Three nodes on PostgreSQL, with automatic TLS. See docs/cluster.md.
name: quietus

x-node: &node
  extends: {file: parts.yaml, service: node}
  environment:
    QUIETUS_DB: postgresql://quietus@database/quietus
    PGPASSWORD: &password ${DATABASE_PASSWORD:?set DATABASE_PASSWORD to a long random string}
  networks: [default, storage]
  depends_on:
    database: {condition: service_healthy}

services:
  node1: *node
  node2: *node
  node3: *node

  proxy:
    extends: {file: parts.yaml, service: proxy}
    environment:
      NODES: node1:8470 node2:8470 node3:8470
    depends_on: [node1, node2, node3]

  database:
    image: postgres:15-alpine
    environment:
      POSTGRES_USER: quietus
      POSTGRES_PASSWORD: *password
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [storage]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=quietus]
      interval: 2s
      retries: 30
    logging: {driver: local}
    restart: unless-stopped

networks:
  storage: {internal: true}

volumes:
  database:
  certificates:
