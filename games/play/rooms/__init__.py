"""Rooms and their rounds. They know participants, and never a player's sockets or games."""
