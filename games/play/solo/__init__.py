"""Playing alone: the current game, the saved ones, and a file for each kind of game."""
