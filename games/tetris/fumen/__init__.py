"""Fumen, the text in which Tetris players trade positions."""
