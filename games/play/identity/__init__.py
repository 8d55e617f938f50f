"""Which device is which player: pairing two, signing one out, and erasing a player."""
