"""One socket's conversation. Only these route between solo play, rooms and watching."""
