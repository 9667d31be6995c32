# Postgres, a server and two workers on one host. See docs/production.md.
name: forge

x-forge: &forge
  build:
    context: ../..
    dockerfile: contrib/deploy/Dockerfile
  init: true
  restart: unless-stopped
  # Longer than `drain_seconds`, so that a stop cuts no step short.
  stop_grace_period: 30s
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    FORGE_DATABASE_URL: postgresql://forge@postgres/forge
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put it in .env}
    FORGE_SECRET_KEY: ${FORGE_SECRET_KEY:?Put it in .env}
    FORGE_PUBLIC_URL: ${FORGE_PUBLIC_URL:-http://localhost:8790}
    FORGE_DISPATCH: workers
    FORGE_LOG_FORMAT: json
  volumes:
    - ./forge.toml:/etc/forge/forge.toml:ro
    - sandboxes:/srv/sandboxes
  # Local sandboxes need user namespaces, and so a container that is less confined. E2B's do not.
  # security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: forge
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image first starts a server that only has a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, forge]
      interval: 2s
      retries: 30

  server:
    <<: *forge
    command: [serve, --host, 0.0.0.0]
    ports:
      - 127.0.0.1:8790:8790
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8790/readyz')"]
      interval: 10s

  worker:
    <<: *forge
    command: [worker]
    deploy:
      replicas: 2

volumes:
  postgres:
  sandboxes:
