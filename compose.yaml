# The host with PostgreSQL. It takes its secrets from .env: see docs/operations.md.
name: boonbane

services:
  boonbane:
    build: .
    restart: unless-stopped
    depends_on:
      db:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://boonbane@db/boonbane
      # Apart from the URL, so that it may have any character.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in .env}
      TELEGRAM_BOT_TOKEN: ${TELEGRAM_BOT_TOKEN:-}
      DISCORD_BOT_TOKEN: ${DISCORD_BOT_TOKEN:-}
    volumes:
      - ./scripts:/game/scripts:ro
      - ./config.toml:/game/config.toml:ro

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: boonbane
      POSTGRES_PASSWORD: *password
    healthcheck:
      # While it sets itself up, it answers on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=boonbane]
      interval: 5s
    volumes:
      - db:/var/lib/postgresql/data

volumes:
  db:
