"""Flask, flask-sock and gevent: the pages, the sockets and the server."""
