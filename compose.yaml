# Put POSTGRES_PASSWORD (letters and digits) and NAUS_PUBLIC_URL in a file called .env, then `docker compose up -d`.
services:
  naus:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["naus:/data"]
    environment:
      DATABASE_URL: postgres://naus:${POSTGRES_PASSWORD:?set it in .env}@postgres/naus
      NAUS_PUBLIC_URL: ${NAUS_PUBLIC_URL:-}
      # A proxy on the host arrives from Docker's own network.
      NAUS_TRUSTED_PROXIES: 172.16.0.0/12 192.168.0.0/16
    depends_on:
      postgres: {condition: service_healthy}
  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: naus
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "naus"]
      interval: 3s
      retries: 20
volumes:
  naus:
  postgres:
