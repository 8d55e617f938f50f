"""A big screen that is told made-up rooms, on a clock that moves only when it is told to."""

from types import SimpleNamespace

from msgspec import to_builtins

from games.core.setup import SMALL_FIELD
from games.play.rooms.series import points_for
from games.play.rooms.tally import verdict_of
from tests.support.layout import resize

TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
NAMES = [
    "Clever Penguin", "Ann", "Wolfgang Amadeus Mozart", "小明", "Golden Dolphin", "Bob",
    "Nimble Magpie", "<b>Cy</b>", "Jade Fox", "Silver Badger", "Merry Koala", "Quiet Lynx",
    "Sunny Otter", "Brave Tiger", "Amber Crane", "W" * 24,
]  # fmt: skip
NAMES += [f"{name} ({number})" for number in (2, 3) for name in NAMES]
MODES = {"tetris": "versus", "2048": "race"}
BOARDS = {
    "tetris": ["." * 10] * 14
    + ["T.......OO", "TT..SS..OO", "TJ.SSZZ.LI", "JJLLL.ZZLI", "####.#####", "####.#####"],
    "2048": [[2, 0, 0, 4], [0, 8, 16, 2], [4, 32, 64, 8], [128, 256, 512, 1024]],
}
FIGURES = {
    "tetris": {"knockouts": 2, "sent": 14, "pace": 1.52},
    "2048": {"score": 12480, "top_tile": 1024, "moves": 611},
}

_SOCKET = """
window.realTimeout = setTimeout.bind(window);
window.WebSocket = class {
    static OPEN = 1;
    readyState = 1;
    constructor() {
        window.tell = (message) => this.onmessage({data: JSON.stringify(message)});
        queueMicrotask(() => this.onopen());
    }
    send() { queueMicrotask(() => tell({type: "pong"})); }
    close() {}
};
"""
# Observers are called in the order of their making, so the page's own have run by then.
_NEXT_FRAME = "new Promise((done) => new ResizeObserver(() => done()).observe(document.body))"


def player(seat, game="tetris", **changes):
    return {
        "id": 100 + seat, "seat": seat, "look": seat, "name": NAMES[seat], "status": "playing",
        "score": 987654, "place": None, "standing": None, "ready": False, "away": False,
        "left": False, "in_round": True, "attack": 100, "shield": 0, "wins": 0, "bot": None,
        "team": None, "points": 0, "sitting_out": False, "figures": FIGURES[game],
        "board": BOARDS[game], "series_wins": 0, "side": None, "starting": True,
    } | changes  # fmt: skip


def playing(count, game="tetris", out=0, **changes):
    """A round, whose last `out` seats are out."""
    players = [player(e, game, leading=e < 3 and count > SMALL_FIELD) for e in range(count)]
    for each in players[count - out :]:
        each.update(status="over", standing=each["seat"] + 1)
    return {
        "type": "room", "you": None, "game": game, "mode": MODES[game], "phase": "playing",
        "rounds": 0, "ms": 5000, "players": players, "series": None, "result": None, "table": [],
        "events": [],
    } | changes  # fmt: skip


def lines(count, game="tetris", times=1):
    return [
        player(seat, game, place=seat + 1, points=points_for(seat + 1, count) * times)
        for seat in range(count)
    ]


def waiting(count, **changes):
    players = [
        player(seat, in_round=False, board=[], ready=seat % 3 != 2)
        | {"seat": None, "starting": seat % 3 != 2}
        for seat in range(count)
    ]
    table = [line | {"place": 1} for line in lines(count, times=0)]
    return playing(count, phase="waiting", players=players, table=table) | changes


def finished(count, game="tetris", **changes):
    result = {"game": game, "mode": MODES[game], "lines": lines(count, game)}
    ending = {"phase": "finished", "rounds": 1, "result": result, "table": lines(count, game, 3)}
    return playing(count, game, out=count - 1, **ending | changes)


def verdicts(room):
    """As the server would judge the made-up places."""

    def judge(lines):
        return to_builtins(verdict_of([SimpleNamespace(withdrawn=None, **line) for line in lines]))

    return {
        "verdict": room["result"] and judge(room["result"]["lines"]),
        "series_verdict": judge(room["table"]) if (room["series"] or {}).get("over") else None,
    }


def event(number, kind, seat, by=None, rows=0, ms=5000):
    return {"number": number, "ms": ms, "kind": kind, "seat": seat, "by": by, "rows": rows}


class Stage:
    def __init__(self, visit, server, script="", **options):
        self.code = server.connect("tetris").ask("host")["code"]
        self.page = visit("/healthz", TELEVISION, on=server, script=_SOCKET + script, **options)
        self.page.clock.install(time=0)
        self.page.clock.pause_at(60)
        self.page.goto(f"/watch/{self.code}")

    def tell(self, room, then_ms=0):
        told = room | verdicts(room) | {"code": self.code}
        self.page.evaluate("(room) => tell(room)", told)
        self.wait(then_ms)

    def wait(self, ms):
        if ms:
            self.page.clock.run_for(ms)
        self.page.evaluate(_NEXT_FRAME)

    def resize(self, width, height):
        resize(self.page, width, height)
        self.wait(0)

    @property
    def scene(self):
        return self.page.get_attribute("#watching", "data-scene")

    def tour(self, count):
        """Bring up each scene in turn, and give its name."""
        self.tell(waiting(count, starts_in=20_000))
        yield "lobby"
        for game in MODES:
            self.tell(waiting(count, phase="countdown", starts_in=3000))
            yield "countdown"
            self.tell(playing(count, game))
            yield f"{game} round"
            events = [event(1, "out", count - 1, by=0)]
            late = playing(count, game, out=max(1, count - 3), events=events)
            for each in late["players"]:
                each.update(team=each["seat"] % 2, attack=150, shield=25)
            self.tell(late, then_ms=2000)
            yield f"{game} survivors"
        self.tell(finished(count, "2048"), then_ms=2000)
        yield "winner"
        self.wait(5000)
        yield "standings"
        self.tell(finished(count, "2048", series={"rounds": 3, "played": 3, "over": True}))
        yield "podium"
