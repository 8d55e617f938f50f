"""Tilehall. Every module is internal: docs/protocol.md lists the public surface."""
