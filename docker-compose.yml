# Set FIWEB_SECRET_KEY and POSTGRES_PASSWORD in .env first: see docs/running.md.

x-fiweb: &fiweb
  build: .
  init: true
  restart: unless-stopped
  environment:
    FIWEB_SECRET_KEY: ${FIWEB_SECRET_KEY:?set it in .env}
    FIWEB_ALLOWED_HOSTS: ${FIWEB_ALLOWED_HOSTS:-localhost,127.0.0.1}
    FIWEB_MAIL_FROM: ${FIWEB_MAIL_FROM:-fiweb@localhost}
    EMAIL_URL: ${EMAIL_URL:-}
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
    DATABASE_URL: postgres://fiweb:${POSTGRES_PASSWORD:?set it in .env}@postgres/fiweb
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  migrate:
    <<: *fiweb
    command: fiweb migrate --no-input
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}

  web:
    <<: *fiweb
    command: fiweb web --host 0.0.0.0
    ports:
      - "${FIWEB_PORT:-8000}:8000"
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/health')"]
      interval: 15s
      start_period: 30s

  quick-worker:
    <<: *fiweb
    command: fiweb worker quick

  slow-worker:
    <<: *fiweb
    command: fiweb worker slow

  scheduler:
    <<: *fiweb
    command: fiweb scheduler

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: fiweb
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fiweb]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
  redis:
