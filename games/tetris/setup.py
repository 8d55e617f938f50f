"""The options of a game of Tetris."""

from collections.abc import Sequence
from typing import ClassVar, Self

from msgspec.structs import replace

from games.core.setup import Entrant, Options, Setup, SetupError
from games.tetris.fumen import reader


class TetrisSetup(Setup, frozen=True):
    """How a match of Tetris begins."""

    board: list[str] | None = None  # the bottom rows
    queue: str = ""
    hold: str = ""
    gravity: bool = True
    attack: tuple[int, ...] = ()  # percent, by seat
    shield: tuple[int, ...] = ()  # the same
    teams: tuple[int, ...] = ()  # 0 or 1, by seat

    choices: ClassVar[frozenset[str]] = Setup.choices | {"board", "queue", "hold", "gravity"}

    @classmethod
    def spell_out(cls, options: Options) -> Options:
        """A queue or a hold that is given beside a fumen takes the place of its own."""
        if "fumen" not in options:
            return options
        if not isinstance(options["fumen"], str) or "board" in options:
            raise SetupError("fumen must be a text, and takes the place of board")
        if type(page := options.get("page", 1)) is not int:
            raise SetupError("page must be a whole number")
        others = {name: value for name, value in options.items() if name not in ("fumen", "page")}
        return reader.read(options["fumen"]).from_page(page)[0].position._asdict() | others

    @property
    def is_dealt_by_seed(self) -> bool:
        return self.board is None and not (self.queue or self.hold)

    @property
    def is_practice(self) -> bool:
        return super().is_practice or not self.gravity

    @property
    def has_round_terms(self) -> bool:
        return super().has_round_terms or bool(self.attack or self.shield or self.teams)

    def for_round(self, seed: str, entrants: Sequence[Entrant]) -> Self:
        """Shields and teams are left out unless they count, so that older versions can read it."""
        shields = tuple(each.shield for each in entrants)
        teams = tuple(each.team for each in entrants if each.team is not None)
        return replace(
            super().for_round(seed, entrants),
            attack=tuple(each.attack for each in entrants),
            shield=shields if any(shields) else (),
            teams=teams if len(teams) == len(entrants) and len(set(teams)) > 1 else (),
        )
