"""The web app on a `World`, through Flask's test client. It is asked as a `Server` is."""

from functools import cache
from pathlib import Path

from games.store import database, owners
from games.web.factory import create_app
from games.web.server import ServerOptions, open_site
from games.web.site import identity
from games.web.site.addresses import Addresses
from games.web.site.context import Site
from games.web.transport.limits import ConnectionLimits
from games.web.transport.registry import SocketRegistry
from tests.support.server import Reply
from tests.support.world import World


class Web:
    def __init__(self, folder, password=None, name=None, **how):
        self.data = Path(folder) / "data"
        self.password, self._name = password, name
        self.host, self.is_opened = "127.0.0.1", False
        self.world = World(self.data, **how)
        self._serve()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.world.hall.close()

    def restart(self):
        self.world.restart()
        self._serve()

    def request(self, path, method="GET", token=None, body=None, address="lan", **headers):
        client, sent = self.app.test_client(use_cookies=False), _headers(token, headers)
        with client.open(
            path, method=method, data=body, headers=sent, environ_base={"REMOTE_ADDR": address}
        ) as response:
            reply = Reply(response.status_code, response.headers, response.get_data())
        self.world.hall.save()
        return reply

    def connect(self, path, token=None, cookie=""):
        """A socket's session, for whomever the cookies name."""
        sent = _headers(token, {"Cookie": cookie})
        with self.app.test_request_context(f"/ws/{path}", headers=sent):
            player = identity.visitor(may_be_guest=True)
            return self.world.connect(path.partition("?")[0], identity.device(), guest=player.guest)

    def owner_link(self):
        with database.existing(self.data) as db:
            return f"/owner/claim?key={owners.new_link_key(db, self.world.clock.wall())}"

    def _serve(self):
        options = ServerOptions(
            self.host, 2048, self.data, None, self._name, self.password, self.is_opened
        )
        addresses, registry = Addresses(self.host, 2048), SocketRegistry(ConnectionLimits())
        self.site = open_site(
            self.world.hall, registry, addresses, options, lambda s: self.world.wait(1000 * s)
        )

    @property
    def app(self):
        _app().extensions["tilehall"] = self.site
        return _app()


@cache
def _app():
    """One for all tests, since compiling its templates takes half a second."""
    app = create_app(Site(None, None, Addresses("", 0)))
    app.testing = True
    return app


def _headers(token, given):
    if token:
        given["Cookie"] = f"tilehall_session={token}; {given.get('Cookie', '')}"
    return {name.replace("_", "-"): value for name, value in given.items()}
