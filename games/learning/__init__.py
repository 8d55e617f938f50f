"""The lessons and tactics that come with Tilehall. They are data files beside this module."""
