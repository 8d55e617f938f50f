"""Starts Tilehall from a checkout. The installed `tilehall` command is the same program."""

from games.cli import main

if __name__ == "__main__":
    main()
