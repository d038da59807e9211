# `docker compose up -d` starts a server. docs/server-settings.md has every setting.

services:
  server:
    build: .
    image: spellbrink-server
    restart: unless-stopped
    ports:
      # To use another port, change the number on the left, in both lines.
      - "28777:28777/tcp"
      - "28777:28777/udp"
    volumes:
      - data:/data
    environment:
      SPELLBRINK_NAME: Spellbrink server
      SPELLBRINK_MODE: rounds # or teams, or deathmatch
      SPELLBRINK_ROOM_SIZE: 8
      SPELLBRINK_BOTS: 4 # Bots fill a room up to this many wizards, and give way to people.
      SPELLBRINK_BOT_LEVEL: normal
      SPELLBRINK_MAX_PLAYERS: 400
      SPELLBRINK_LOG_FORMAT: text # or json
      # SPELLBRINK_RELAY: public # Then `spellbrink-server admin invite` lets friends in with no open port.
      # SPELLBRINK_MAP: brink, caldera
      # SPELLBRINK_PASSWORD_FILE: /run/secrets/password
    # secrets: [password]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 512m
    stop_grace_period: 5s
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:

# secrets:
#   password:
#     file: ./password.txt
