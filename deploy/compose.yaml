# Two replicas behind HAProxy, with Valkey as their shared cache:
#
#   docker compose -f deploy/compose.yaml up --build --wait
#
# It has no authentication, so it publishes its port on loopback only. docs/deployment.md says how to open it up.
name: kernelfit

x-replica: &replica
  build: ..
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Uploads and the disk cache. An anonymous volume keeps them out of memory.
  volumes: [/tmp]
  environment:
    KERNELFIT_BEHIND_PROXY: "true"
    KERNELFIT_REDIS_URL: redis://valkey:6379
    KERNELFIT_DRAIN_DELAY: "5"
  stop_grace_period: 30s
  restart: unless-stopped
  depends_on: [valkey]

services:
  replica1: *replica
  replica2: *replica

  haproxy:
    image: haproxy:lts-alpine
    read_only: true
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    ports: ["127.0.0.1:50051:50051"]
    restart: unless-stopped
    depends_on:
      replica1: { condition: service_healthy }
      replica2: { condition: service_healthy }

  valkey:
    image: valkey/valkey:8-alpine
    command: ["valkey-server", "--save", "", "--maxmemory", "1gb", "--maxmemory-policy", "allkeys-lru"]
    restart: unless-stopped
