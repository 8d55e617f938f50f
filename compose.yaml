# Put your settings into a file called .env beside this one, so that every start has them.
services:
  tilehall:
    build: .
    restart: unless-stopped
    ports:
      - "2048:2048"
    environment:
      # The address that players type, such as http://192.168.1.5:2048. Invitations use it.
      TILEHALL_PUBLIC_URL: ${TILEHALL_PUBLIC_URL:-}
      # The hall's own name, and a password or a file with one, which makes it private.
      TILEHALL_NAME: ${TILEHALL_NAME:-}
      TILEHALL_PASSWORD: ${TILEHALL_PASSWORD:-}
      TILEHALL_PASSWORD_FILE: ${TILEHALL_PASSWORD_FILE:+/run/secrets/password}
      # Opens a hall that last ran with a password.
      TILEHALL_NO_PASSWORD: ${TILEHALL_NO_PASSWORD:-}
      # Decides when "today" ends, such as Asia/Shanghai.
      TZ: ${TZ:-UTC}
    volumes:
      - data:/data
    secrets:
      - password

secrets:
  password:
    # Compose needs some file here even when none is used.
    file: ${TILEHALL_PASSWORD_FILE:-compose.yaml}

volumes:
  data:
