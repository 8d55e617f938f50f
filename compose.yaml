services:
  tilehall:
    build: .
    restart: unless-stopped
    ports:
      - "2048:2048"
    environment:
      # The address that players type, such as http://192.168.1.5:2048. Invitations use it.
      TILEHALL_PUBLIC_URL: ${TILEHALL_PUBLIC_URL:-}
      # The hall's own name, and a password that makes it private.
      TILEHALL_NAME: ${TILEHALL_NAME:-}
      TILEHALL_PASSWORD: ${TILEHALL_PASSWORD:-}
      # Decides when "today" ends, such as Asia/Shanghai.
      TZ: ${TZ:-UTC}
    volumes:
      - data:/data

volumes:
  data:
