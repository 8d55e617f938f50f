"""The floor of our stack: flask-sock on gevent, deflate declined, one fixed reply."""

from gevent import monkey

if __name__ == "__main__":
    monkey.patch_all()
    import socket
    import sys

    from flask import Flask
    from flask_sock import Sock
    from gevent.pywsgi import WSGIServer

    REPLY = '{"type":"echo","padding":"'.ljust(323, "x") + '"}'
    app = Flask(__name__)

    @Sock(app).route("/ws/2048")
    def echo(ws):
        ws.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        ws.send(REPLY)
        while True:
            ws.receive()
            ws.send(REPLY)

    def without_deflate(environ, start_response):
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        return app(environ, start_response)

    WSGIServer(("127.0.0.1", int(sys.argv[1])), without_deflate, log=None).serve_forever()
