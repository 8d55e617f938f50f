"""Learning from the computer: hints, reviews, and replays to carry on from or to bring in."""
