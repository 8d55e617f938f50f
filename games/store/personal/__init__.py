"""What is stored of each player: history, daily attempts, devices, and merging two."""
