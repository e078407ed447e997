# dustup behind HTTPS. Put DUSTUP_HOST=games.example.org in a file called .env, beside this one.
name: dustup

services:
  dustup:
    build: ..
    restart: unless-stopped
    command:
      - serve
      - --host=0.0.0.0
      - --url=https://${DUSTUP_HOST:?Set DUSTUP_HOST to the host name that players will open}
      - --backups=/copies
    environment:
      # Only Caddy can reach this service, since it publishes no port.
      FORWARDED_ALLOW_IPS: "*"
      DUSTUP_MAIL: ${DUSTUP_MAIL:-}
    volumes:
      - games:/data
      - copies:/copies

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - dustup
    environment:
      DUSTUP_HOST: ${DUSTUP_HOST}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  games:
  copies:
  certificates:
