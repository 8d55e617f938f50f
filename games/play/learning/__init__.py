"""Learning from the computer: exercises, hints, reviews, and replays to carry on from."""
