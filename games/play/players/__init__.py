"""Players, their sockets and their own games. Nothing here knows of rooms."""
