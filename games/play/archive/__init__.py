"""What the pages say of the past: a player's record, the leaderboards, and the day's tables."""
