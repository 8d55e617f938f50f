"""What the HTTP routes answer with. static/js/messages.d.ts is generated from these too."""

from typing import Any, Literal

import msgspec
from flask import Response
from msgspec import UNSET, Struct, UnsetType

from games.core.notation import Page
from games.play.protocol.outgoing import Phase
from games.store.duels import DuelRow
from games.store.records import Controls, HistoryRow, News


class Answer(Struct):
    """A JSON body. By itself it is the empty one."""

    def sent(self, status: int = 200) -> Response:
        return Response(msgspec.json.encode(self) + b"\n", status, mimetype="application/json")


class Problem(Answer):
    """Why a request was refused."""

    error: str
    code: str | UnsetType = UNSET


class Done(Answer):
    """What one of the owner's actions did."""

    done: str


class Health(Answer):
    """Whether the server can save, and the version of its static files."""

    status: Literal["ok", "cannot save"]
    assets: str


class GuestKey(Answer):
    """What lets a guest into a private server for the next two days."""

    key: str | None


class Name(Answer):
    """A player's name."""

    name: str


class Renamed(Name, rename="camel"):
    """A player's new name."""

    has_namesake: bool  # and this is their first name, so they may be that player


class DuelNews(Struct):
    """The newest turn or verdict that has come to a player."""

    id: str
    name: str
    is_verdict: bool
    at: int


class Knock(Answer):
    """What a device has yet to be told, and its player's name."""

    news: list[News]
    name: str | None = None
    duel: DuelNews | None = None


class CodeOwner(Name):
    """Whom a pairing code is from."""

    local: int | None  # their number, if they are one of this browser's people already


class CodeLink(Answer):
    """A code that makes a device a certain player."""

    code: str
    url: str
    qr: list[str] | None  # rows of 0 and 1, unless no other device can reach the address


class PairingOffer(CodeLink):
    """One that the player has asked for."""

    devices: int


class DeviceCount(Answer):
    """How many devices a player has."""

    count: int


class RoomListing(Struct):
    """One room, as the hall lists it."""

    code: str
    game: str
    mode: str
    phase: Phase
    players: int
    bots: int
    locked: bool
    host: str | None


class Rooms(Answer):
    """The rooms that are listed."""

    rooms: list[RoomListing]


class HighScore(Answer):
    """A player's best score, or best time."""

    best: int | UnsetType = UNSET
    best_ms: int | UnsetType | None = UNSET


class Tactics(Struct):
    """A player's rating at one game's tactics."""

    rating: int
    tried: int


class RoundsRating(Struct):
    """A player's rating at one game's rounds."""

    rating: int
    rounds: int


class RivalRecord(Struct):
    """A player's rounds against one other person."""

    handle: str
    name: str
    won: int
    lost: int
    tied: int


class Me(Answer):
    """A player and one page of their history."""

    name: str
    streak: int
    games: list[HistoryRow]
    next: int | None
    tactics: dict[str, Tactics | None]
    ratings: dict[str, RoundsRating | None]
    rivals: list[RivalRecord]
    handle: str | None  # null until anything of theirs is stored
    duels: list[DuelRow]


class Person(Struct):
    """One of the people who share a browser."""

    local: int
    name: str
    controls: Controls
    stored: bool  # there is something of theirs that a merge would take along


class People(Answer):
    """All of them, and the numbers that nobody has yet."""

    people: list[Person]
    free: list[int]


class MonthRow(Struct):
    """One line of a month's table."""

    name: str
    points: int


class Month(Answer):
    """A month's table, best first."""

    month: str
    lines: list[MonthRow]


class LessonExercise(Struct):
    """One exercise of a lesson."""

    id: str
    done: bool
    text: str


class Lesson(Struct):
    """One lesson, in the asker's language and with their progress."""

    id: str
    game: str
    name: str
    exercises: list[LessonExercise]


class Theme(Struct):
    """One theme of the tactics."""

    id: str
    game: str
    name: str


class Drill(Theme):
    """One drill."""

    text: str
    mirror_of: str | None


class Lessons(Answer):
    """All lessons, themes and drills, in order."""

    lessons: list[Lesson]
    themes: list[Theme]
    drills: list[Drill]


class Task(Answer):
    """What a guide's page asks to build."""

    exercise: str  # its id


class Position(Answer):
    """A position as practice fields, and as the text of its link."""

    options: dict[str, Any]
    text: str
    page: Page | None  # of a pasted guide


class Fumen(Answer):
    """A game of Tetris, with a page for each piece."""

    fumen: str


class ScoreRow(Struct):
    """One entry of a leaderboard."""

    name: str
    score: int
    ms: int
    replay: str | None
    at: int
    turns: int | UnsetType = UNSET
    won: bool | UnsetType = UNSET


class Scores(Answer):
    """The top of a leaderboard."""

    scores: list[ScoreRow]
    par: int | UnsetType | None = UNSET


class Place(Struct):
    """Where a player's entry is on one leaderboard."""

    place: int | None
    replay: str | None


class Places(Answer, rename="camel"):
    """Where a player's entries are, for the card that shows a result."""

    ever: Place | None
    day: Place | None
    players: int  # of that day
    streak: int
    is_named: bool


class Progress(Answer):
    """How far a review has come, from 0 to 1."""

    progress: float


class Posted(Answer):
    """The replay that a posted file has become."""

    id: str
