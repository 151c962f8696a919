#!/bin/sh
# Checks the files here with their own validators. `make lint-deploy` runs it.
# Needs Caddy, systemd and Compose 2; COMPOSE names a Compose that is not Docker's plug-in.
set -eu
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export DOMAIN=games.example.org DATABASE_PASSWORD=unused

hadolint Dockerfile
kubernetes-validate --strict --quiet kubernetes.yaml
for stack in single cluster; do
    ${COMPOSE:-docker compose} -f "compose/$stack.yaml" config --quiet
done
# Caddy starts its health checks even to validate, so the nodes are sockets that do not exist.
NODES="unix/$scratch/1 unix/$scratch/2" XDG_DATA_HOME=$scratch \
    caddy validate --adapter caddyfile --config compose/Caddyfile

# systemd insists that the program exists.
for unit in *.service *.timer; do
    sed 's|/opt/quietus/bin/quietus|/bin/true|' "$unit" > "$scratch/$unit"
done
systemd-analyze verify --recursive-errors=no "$scratch"/*.service "$scratch"/*.timer
for unit in "$scratch"/*.service; do
    systemd-analyze security --offline=true --threshold=15 "$unit" > "$scratch/score"
    tail -n 1 "$scratch/score"
done
