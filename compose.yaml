# Rooms on the internet, with HTTPS. It needs Docker Engine 27 and Compose 2.20, or later.
# See docs/deployment.md.
#
#   DOMAIN=play.example.org docker compose up --build --detach
#   DOMAIN=play.example.org POSTGRES_PASSWORD=... docker compose --profile postgres up --build --detach
name: wellplayed

services:
  app:
    build: .
    restart: unless-stopped
    init: true
    environment:
      WELLPLAYED_PROXIES: "1"
      WELLPLAYED_DATABASE: ${POSTGRES_PASSWORD:+postgresql://wellplayed@postgres/wellplayed}
      # Apart from the address, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?Set DOMAIN to the name that leads to this machine}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  postgres:
    image: postgres:17
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: wellplayed
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets a new database up listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=wellplayed]
      interval: 5s
      start_period: 1m

networks:
  default:
    # Without it, every IPv6 caller seems to come from Docker's gateway, and they share one rate limit.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd6b:41c7:9e02::/64

volumes:
  certificates:
  data:
  postgres:
