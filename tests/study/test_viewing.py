import weakref

from games.core.playback import Playback
from games.play.sessions import replay
from games.play.sessions.replay import ReplaySession


def test_a_replay_is_let_go_as_its_socket_closes_though_the_session_lingers(world, monkeypatch):
    alive = weakref.WeakSet()

    class Watched(Playback):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            alive.add(self)

    monkeypatch.setattr(replay, "Playback", Watched)
    peer = world.connect("tetris")
    session = ReplaySession(peer, world.hall, peer.finish(13, 32)["replay"], "ann")
    session.begin()
    assert len(alive) == 1
    session.end()
    assert len(alive) == 0
