"""What decides a match, short of its inputs. Each title adds its own options."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

import msgspec
from msgspec import Struct

MAX_SEATS = 16
MAX_ATTACK_PERCENT = 200

Options = Mapping[str, Any]  # as they came from outside, not checked yet


class SetupError(ValueError):
    """A game cannot start this way. The text names the cause."""


class Setup(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Stored in databases and replay files, so a field's name and default never change."""

    rules: str
    seed: str
    practice: bool = False  # something was chosen, if only the seed
    seats: int = 1

    choices: ClassVar[frozenset[str]] = frozenset({"seed"})  # the fields that a client may set

    @classmethod
    def read(cls, fields: Options) -> Self:
        """The one way in, from a socket, the database or a file."""
        try:
            return msgspec.convert(fields, cls)
        except msgspec.ValidationError as error:
            raise SetupError(str(error)) from None

    @classmethod
    def size_implied_by(cls, options: Options) -> int | None:
        return None

    @property
    def board_size(self) -> int | None:
        return None

    @property
    def is_dealt_by_seed(self) -> bool:
        """Whether the seed alone would give a friend the same start."""
        return True

    @property
    def is_practice(self) -> bool:
        return self.practice or not self.is_dealt_by_seed

    def for_round(self, seed: str, attacks: Sequence[int]) -> Self:
        """The same for as many players as there are attacks, which are in percent."""
        return msgspec.structs.replace(self, seed=seed, seats=len(attacks))
