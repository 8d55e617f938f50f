"""Tetris as it is played today, alone and against others."""
