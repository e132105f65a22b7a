# LORUM_DOMAIN=lorum.example.org docker compose up -d
name: lorum
services:
  app:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    environment:
      LORUM_PROXIES: "1"
    volumes:
      - data:/data
  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - app
    environment:
      LORUM_DOMAIN: ${LORUM_DOMAIN:?Set LORUM_DOMAIN to the name that points at this computer}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
volumes:
  data:
  certificates:
