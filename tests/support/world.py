"""A hall in this process, on a real database, with a clock that the test moves."""

import itertools
import json
import random
import sqlite3
from contextlib import closing
from functools import partial

from games import catalog, replay_file
from games.play.archive import boards
from games.play.hall import Hall
from games.play.runtime.limits import Limits
from games.play.runtime.services import Environment
from games.play.runtime.slots import SERVER, Requester
from games.play.sessions.game import GameSession
from games.store.database import DATABASE_NAME
from games.workers.jobs import answer
from tests.support.chance import give_secret, new_token
from tests.support.matches import best_keys

SOME_DAY = 1_800_000_000


class ManualClock:
    def __init__(self, epoch=SOME_DAY):
        self.ms = 0
        self.epoch = epoch

    def now(self):
        return self.ms

    def wall(self):
        return self.epoch + self.ms / 1000


class Peer:
    """The client's end of a session."""

    def __init__(
        self, world, game, player, guest=False, address="lan", outcomes=False, session=None
    ):
        self.player = player
        self.address = address
        self.client = address if guest else player
        self.inbox = []
        self.congested = False
        self.closed_with = None
        self.seq = 0
        self._world = world
        world.peers.add(self)
        found = world.hall.roster.find(world.hall.accounts.player_of(player), player.title(), guest)
        session = session or partial(GameSession, wants_outcomes=outcomes)
        self.session = session(self, world.hall, found, catalog.TITLES[game])
        self.session.begin()
        self.first = self.inbox[0]

    def send(self, text):
        self.inbox.append(json.loads(text))

    def close(self, code):
        self.closed_with = code

    def is_open(self):
        return self.closed_with is None

    def run_aside(self, work):
        work()

    def all(self, kind):
        return [message for message in self.inbox if message["type"] == kind]

    @property
    def snapshot(self):
        return next(m for m in reversed(self.inbox) if m["type"] == "snapshot")

    @property
    def room(self):
        return next(m for m in reversed(self.inbox) if m["type"] == "room")

    def say(self, kind, **fields):
        self.seq += 1
        self.session.receive(json.dumps({"type": kind, **fields, "seq": self.seq}))
        assert self.inbox[-1]["ack"] == self.seq
        return self.inbox[-1]

    def ask(self, kind, **fields):
        """The first message of the answer, which is what a real client gets."""
        self.say(kind, **fields)
        return next(each for each in self.inbox if each.get("ack") == self.seq)

    def ask_hint(self):
        """It is answered only once a worker has thought."""
        self.seq += 1
        self.session.receive(json.dumps({"type": "hint", "seq": self.seq}))

    def press(self, *codes):
        for code in codes:
            self.say("key", code=code)
        return self.snapshot

    def finish(self, *codes):
        for turn in range(900):
            if self.press(codes[turn % len(codes)])["finished"]:
                return self.snapshot
        raise AssertionError("the game did not end")

    def stack(self, pieces=10_000, ms_each=300):
        """Play modern Tetris well, until the game is finished or that many pieces are down."""
        table = self._world.solo("tetris", self._world.hall.accounts.player_of(self.player)).live
        for _ in range(pieces):
            self._world.wait(ms_each)
            if table.match.finished:
                break
            self.press(*best_keys(table.match.games[0]))
        return self.snapshot

    def hang_up(self):
        self._world.peers.discard(self)
        self.session.end()


class World:
    def __init__(self, folder, epoch=SOME_DAY, seed=0, **limits):
        """A test can set the `on_` hooks, to act while other work is under way."""
        self.on_checkpoint = self.on_offload = self.on_sleep = lambda: None
        self.peers = set()
        self.on_job = lambda task: None
        self.workers_stall = False
        self.chance = random.Random(seed)
        self.folder = folder
        self.limits = Limits(**limits)
        self.clock = ManualClock(epoch)
        give_secret(folder, f"secret {seed}")
        self.hall = self._open()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.hall.close()

    def connect(self, game, player="ann", **how):
        return Peer(self, game, player, **how)

    def wait(self, ms):
        end = self.clock.ms + ms
        alarms = self.hall.alarms
        self.think()
        while alarms.next_due is not None and alarms.next_due <= end:
            self.clock.ms = max(self.clock.ms, alarms.next_due)
            self.hall.ring_alarms(lambda alarm: (alarm(), self.think()))
        self.clock.ms = end

    def think(self, jobs=None):
        """Do the workers' jobs here and now: all of them, unless the workers are stalled."""
        job_queue = self.hall.services.job_queue
        for _ in itertools.count() if jobs is None else range(jobs):
            if (jobs is None and self.workers_stall) or not (taken := job_queue.take()):
                return
            task, request = taken
            self.on_job(task)
            job_queue.settle(task, answer(request))

    def restart(self, settle=True):
        """As after a crash that came just after a save: nobody's socket gets to close."""
        assert self.hall.save()
        self.kill(settle)

    def kill(self, settle=True):
        """What is not saved is lost."""
        self.hall.close()
        self.peers.clear()
        self.hall = self._open()
        if settle:
            self.hall.directory.wake_all(SERVER)
            self.hall.sweep()

    def _open(self):
        environment = Environment(
            self.clock,
            self.chance,
            new_token,
            self._offload,
            lambda _: self.on_checkpoint(),
            self._sleep_briefly,
        )
        return Hall(self.folder, environment, self.limits)

    def _sleep_briefly(self):
        """What others would do meanwhile: the workers think, and closed sockets end."""
        self.on_sleep()
        self.think()
        for peer in list(self.peers):
            if not peer.is_open():
                peer.hang_up()
        self.clock.ms += 20

    def _offload(self, work):
        self.on_offload()
        return work()

    def player(self, device="ann"):
        return self.hall.roster.find(self.hall.accounts.player_of(device), device.title())

    def is_practice(self, replay_id):
        file = replay_file.encode(self.hall.library.replay(replay_id)).encode()
        match = replay_file.verify_and_play(file, lambda: None)[1]
        return match.is_practice or match.had_help

    def past_series(self):
        series = self.ask(lambda reader: reader.past_series())
        return [[(line.place, line.name, line.points) for line in each.lines] for each in series]

    def board(self, variant, day=None, viewer="ann"):
        today = self.hall.services.today
        return self.hall.threaded_reader.query(
            viewer, lambda reader: boards.board(reader, viewer, variant, day, today)
        )

    def upload(self, data, player="ann"):
        library = self.hall.library
        return library.keep_file(library.check_file(data, Requester(player)), self.player(player))

    def verified(self, replay_id):
        return replay_file.verify(replay_file.encode(self.hall.library.replay(replay_id)).encode())

    def solo(self, game, player="ann"):
        roster = self.hall.roster
        return roster.presence(roster.players[player], catalog.TITLES[game]).solo

    def ask(self, question):
        """As a page would."""
        self.hall.save()
        return self.hall.threaded_reader.query("ann", question)

    def history(self, player="ann"):
        return self.ask(lambda reader: reader.history.page(player, None, 20_000))

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.folder / DATABASE_NAME)) as db, db:
            return db.execute(statement, values).fetchall()

    def count(self, table):
        return self.sql(f"SELECT count(*) FROM {table}")[0][0]

    def leaderboard(self, game, mode=None, size=None, today=False, viewer="ann"):
        variant = catalog.TITLES[game].variant(mode, size)
        board = self.board(variant, self.hall.services.today if today else None, viewer)
        return [line.row for line in board.lines]

    def gather(self, game, names=("ann", "bob"), start=True, **practice):
        """Seat players in a new room and, unless told not to, begin a round."""
        peers = [self.connect(game, name) for name in names]
        peers[0].say("host", **practice)
        for peer in peers[1:]:
            peer.say("join", room=peers[0].room["code"])
        for peer in peers if start else ():
            peer.say("ready")
        self.wait(3100 if start else 100)
        return peers


def without(message, *fields):
    return {name: value for name, value in message.items() if name not in ("ack", *fields)}


def column(peer, field):
    return [player[field] for player in peer.room["players"]]
