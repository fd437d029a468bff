# The services size on one machine. Put DOMAIN, POSTGRES_PASSWORD and PHOTOCRACY_SECRET_KEY in a `.env` beside this file.
name: photocracy

x-photocracy: &photocracy
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  environment:
    PHOTOCRACY_URL: https://${DOMAIN:?}
    PHOTOCRACY_SECRET_KEY: ${PHOTOCRACY_SECRET_KEY:?}
    PHOTOCRACY_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16  # only Caddy publishes a port
    DATABASE_URL: postgresql://photocracy:${POSTGRES_PASSWORD:?}@postgres/photocracy
    REDIS_URL: redis://redis
    EMAIL_URL: ${EMAIL_URL:-}
    PHOTOCRACY_MAIL_FROM: ${PHOTOCRACY_MAIL_FROM:-}
    PHOTOCRACY_S3_URL: ${PHOTOCRACY_S3_URL:-}
  volumes: [data:/data]
  ulimits: {nofile: 65536}  # every socket is a file
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  web:
    <<: *photocracy
    deploy: {replicas: 2}
  quick-worker:
    <<: *photocracy
    command: photocracy worker --lane quick
  heavy-worker:
    <<: *photocracy
    command: photocracy worker --lane heavy
  caddy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to web:8000
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]
    ulimits: {nofile: 65536}
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: photocracy
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck: {test: pg_isready --host 127.0.0.1 --username photocracy, interval: 3s, retries: 20}
  redis:
    image: redis:7
    restart: unless-stopped

volumes: {data: {}, database: {}, certificates: {}}
