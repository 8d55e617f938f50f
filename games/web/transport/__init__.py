"""Connections: HTTP and websockets on gevent, kept within their limits."""
