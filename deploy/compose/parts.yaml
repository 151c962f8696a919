# What single.yaml and cluster.yaml have in common.
services:
  node:
    build:
      context: ../..
      dockerfile: deploy/Dockerfile
    environment:
      # A node publishes no port, so only the proxy reaches it, from one of Docker's networks.
      QUIETUS_TRUSTED_PROXY: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: {driver: local}
    restart: unless-stopped

  proxy:
    image: caddy:2-alpine
    environment:
      DOMAIN: ${DOMAIN:?set DOMAIN to the name of this server, such as games.example.org}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    logging: {driver: local}
    restart: unless-stopped
