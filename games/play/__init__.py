"""Live play: players, their games and rooms, and the messages that drive them."""
