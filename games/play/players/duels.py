"""Asking for a duel, opening one and declining it. Each lets others run while it saves."""

from msgspec.structs import replace

from games.core.setup import Setup
from games.core.title import Title
from games.play.player import Player
from games.play.protocol.refusal import Refusal
from games.play.runtime.services import Services
from games.play.runtime.slots import Requester, Slots
from games.store.duels import Duel
from games.store.records import NewDuel


class DuelDesk:
    """The database alone knows how duels stand, so it is brought up to date before each look."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._stored = services.reader.duels
        self._lock = Slots()  # or two who ask each other at once would get two duels

    def ask(self, player: Player, title: Title, handle: str, requester: Requester) -> Duel:
        """If it is their turn in one with that player already, it is that one."""
        if player.guest or not title.daily:
            raise Refusal("no_duel", "a duel needs a cookie, and a game that has a daily")
        with self._lock.held_by(requester):
            self._save()
            other = self._player_with(handle)
            if other == player.id:
                raise Refusal("duel_with_self", "nobody can duel themselves")
            own = self.open_of(player.id)
            for duel in own:
                if (duel.other.player, duel.rules.title) == (other, title.name):
                    return _if_their_turn(duel, "duel_waiting")
            self._check_space(player.id, own, other)
            due = int(self._services.clock.wall()) + self._services.limits.store.duel_turn_s
            duel_id = self._services.chance.randbytes(6).hex()  # its deal comes of this
            new = NewDuel(duel_id, title.daily.rules.id, title.name, due, (player.id, other))
            player.touch()
            self._services.saver.batch.duels.append(new)
            return self.find(player.id, new.id)

    def open(self, player: Player, title: Title, duel_id: str) -> Duel:
        """One that they have played opens too, to be looked at or practised."""
        duel = self.find(player.id, duel_id)
        if duel.rules.title != title.name:
            raise Refusal(
                "wrong_game", f"that duel is of {duel.rules.title}", game=duel.rules.title
            )
        return duel if duel.own.played else _if_their_turn(duel, "not_your_turn")

    def setup(self, title: Title, duel: Duel) -> Setup:
        assert title.daily
        plain = title.setup(title.daily, self._services.secret_seed(f"duel {duel.id}"), {})
        return replace(plain, rules=duel.rules.id, duel=duel.id)

    def find(self, player: str, duel_id: str) -> Duel:
        self._save()
        self.end_overdue(player)
        if not (duel := self._stored.get(duel_id, player)):
            raise Refusal("no_duel", "you have no such duel")
        return duel

    def open_of(self, player: str) -> list[Duel]:
        found = self._stored.open_of(player)
        return self._stored.open_of(player) if self._end_overdue(found) else found

    def end_overdue(self, player: str) -> None:
        self._end_overdue(self._stored.open_of(player))

    def decline(self, player: str, duel_id: str) -> None:
        if (duel := self.find(player, duel_id)).ending == "declined":
            return
        if not duel.may_decline:
            raise Refusal("cannot_decline", "only the one who is asked can, before their first key")
        self._decline([duel])

    def refuse(self, player: Player, handle: str, is_refused: bool) -> None:
        """Turn somebody's duels off, or on again. Those that wait are declined."""
        self._save()
        if (other := self._player_with(handle)) == player.id:
            raise Refusal("duel_with_self", "nobody can duel themselves")
        player.touch()
        self._services.saver.batch.duel_blocks[player.id, other] = is_refused
        theirs = (each for each in self.open_of(player.id) if each.other.player == other)
        self._decline([each for each in theirs if each.may_decline and is_refused])

    def note_seen(self, duel: Duel) -> None:
        if duel.ending and duel.is_pending:
            self._services.saver.batch.seen_duels.append((duel.id, duel.own.player))

    def may_show(self, setup: Setup, viewer: str | None) -> bool:
        """Until a duel has ended, its replay is only for whoever played it."""
        duel = self._stored.as_asked(setup.duel) if setup.duel else None
        return not duel or bool(duel.ending) or duel.own.player == viewer

    def _end_overdue(self, duels: list[Duel]) -> bool:
        """Returns whether it wrote anything."""
        now = int(self._services.clock.wall())
        overdue = [(each.id, now) for each in duels if each.due <= now]
        if not (overdue and self._services.saver.healthy):
            return False
        self._services.saver.batch.overdue_duels += overdue
        self._services.saver.flush()
        return True

    def _decline(self, duels: list[Duel]) -> None:
        now = int(self._services.clock.wall())
        self._services.saver.batch.declined_duels += [(each.id, now) for each in duels]
        self._save()

    def _check_space(self, player: str, own: list[Duel], other: str) -> None:
        most = self._services.limits.open_duels
        if self._stored.is_refused(player, by=other):
            raise Refusal("duels_off", "that player takes no duels from you")
        if sum(not each.seat for each in own) >= most:
            raise Refusal("too_many_duels", f"{most} duels that you asked for are open already")
        if sum(each.seat for each in self.open_of(other)) >= most:
            raise Refusal("rival_is_busy", f"{most} duels wait for that player already")

    def _player_with(self, handle: str) -> str:
        if not (found := self._services.reader.rivals.player_with(handle)):
            raise Refusal("no_player", "no player has that handle")
        return found[0]

    def _save(self) -> None:
        if not (self._services.saver.healthy and self._services.saver.flush()):
            raise Refusal("not_saved", "the server cannot save just now")


def _if_their_turn(duel: Duel, code: str) -> Duel:
    if duel.ending:
        raise Refusal("duel_over", "that duel was declined, or has lapsed")
    if duel.turn != "you":
        raise Refusal(code, "the duel between you two waits for the other player")
    return duel
