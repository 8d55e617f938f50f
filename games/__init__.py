"""Tilehall. Every module is internal: docs/protocol.md lists the public surface."""

__version__ = "1.3.0"
