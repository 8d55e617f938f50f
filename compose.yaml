services:
  tilehall:
    build: .
    restart: unless-stopped
    ports:
      - "2048:2048"
    environment:
      # The address that players type, such as http://192.168.1.5:2048. Invitations use it.
      TILEHALL_PUBLIC_URL: ${TILEHALL_PUBLIC_URL:-}
      # Decides when "today" ends, such as Asia/Shanghai.
      TZ: ${TZ:-UTC}
    volumes:
      - data:/data

volumes:
  data:
