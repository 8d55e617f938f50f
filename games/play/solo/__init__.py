"""Playing alone: a player's saved games, their dailies, and what they run beside."""
