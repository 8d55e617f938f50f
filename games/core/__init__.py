"""What every game shares: the protocol, chance, matches and their input log."""
