"""What only a room's host can do. Each refuses before it changes anything."""

from collections.abc import Callable

from msgspec import UNSET

from games.play.protocol import incoming as m
from games.play.protocol.refusal import Refusal
from games.play.rooms.countdown import starters
from games.play.rooms.member import Member
from games.play.rooms.room import Room
from games.play.rooms.settings import find_format, formats
from games.store.rooms import Switches


def run_host_command(
    room: Room, player: str, message: m.AsHost, make_bot_space: Callable[[], None]
) -> None:
    """`make_bot_space` may refuse for the whole server."""
    host = room.mark_active(player)
    if host is not room.members.host:
        raise Refusal("not_host", "only the host can do that")
    match message:
        case m.Handicap():
            _set_attack(room, room.members.with_id(message.id), message.attack)
        case m.Bot():
            if not room.settings.title.engine:
                raise Refusal("bad_message", f"{room.settings.title.name} has no bots")
            if [message.level, message.rating, message.follows_host or UNSET].count(UNSET) != 2:
                raise Refusal("bad_message", "give one of level, rating and follows_host")
            room.check_space()
            make_bot_space()
            room.seat_bot(m.given(message.level), m.given(message.rating))
        case m.Remove():
            _remove(room, host, room.members.with_id(message.id))
        case m.Allow():
            member = room.members.with_id(message.id)
            member.removed = member.removal_notice_pending = False
        case m.HandOver():
            heir = room.members.with_id(message.id)
            if heir not in room.members.connected or heir.is_beside:
                raise Refusal("cannot_host", "a host must be connected, by a page of their own")
            first = room.members.rightful_host
            room.members.put_first(heir)
            if first is not host:  # a stand-in can hand over only that part
                room.members.put_first(first)
        case m.Settings():
            _configure(room, message)
        case m.Start():
            _start(room)
    room.changed()


def set_team(room: Room, player: str, target: Member, team: int) -> None:
    """A player for themselves, or the host for anyone."""
    if room.mark_active(player) not in (target, room.members.host):
        raise Refusal("not_host", "only the host can move another player")
    if not room.settings.switches.teams:
        raise Refusal("no_teams", "this room has no teams")
    _check_between_rounds(room)
    target.team = team
    room.changed()


def _check_between_rounds(room: Room) -> None:
    if room.rounds.current:
        raise Refusal("in_round", "that can be done only between rounds")


def _set_attack(room: Room, target: Member, percent: int) -> None:
    if not room.settings.rules.has_attack:
        raise Refusal("bad_message", f"a {room.settings.rules.mode} has no attack")
    _check_between_rounds(room)
    target.attack, target.shield = percent, 0
    target.attack_is_by_hand = percent != 100 or room.settings.switches.balance


def _remove(room: Room, host: Member, target: Member) -> None:
    if target is host:
        raise Refusal("bad_message", "the host leaves with leave, not with remove")
    if target is room.members.rightful_host:
        raise Refusal("not_host", "you stand in for that player, who is the host")
    room.remove(target)


def _start(room: Room) -> None:
    _check_between_rounds(room)
    if len(starters(room.members.people)) + len(room.members.bots) < 2:
        raise Refusal("too_few_ready", "a round needs two who are ready, or bots")
    room.rounds.countdown.is_forced = True


def _configure(room: Room, message: m.Settings) -> None:
    _check_between_rounds(room)
    settings, switches = room.settings, room.settings.switches
    rules = find_format(m.given(message.game), m.given(message.mode), settings.rules)
    for each in formats() if m.given(message.mix, switches.mix) else [rules]:
        settings.check(each)

    had_teams, had_balance = switches.teams, switches.balance
    for name in Switches.__struct_fields__:
        if (value := getattr(message, name)) is not UNSET:
            setattr(switches, name, value)
    if switches.teams != had_teams:
        _split_into_teams(room)
    if had_balance and not switches.balance:
        _drop_balance(room)
    if message.rounds is not UNSET:
        room.rounds.begin_series(message.rounds)
    if message.mode is not UNSET or not switches.mix:
        room.rounds.mix_moves_at = None
    if rules is not settings.rules:
        for member in room.members.present:
            member.ready = False  # they agreed to something else
        room.rounds.countdown.call_off()
        room.change_format(rules)


def _split_into_teams(room: Room) -> None:
    for member in room.members.all:
        member.team = None
    if room.settings.switches.teams:
        players_first = sorted(room.members.present, key=lambda each: each.sitting_out)
        for number, member in enumerate(players_first):
            member.team = number % 2


def _drop_balance(room: Room) -> None:
    """The host's own handicaps stay. A 100 that the host had held is the balance's again."""
    for member in room.members.all:
        member.edge = member.shield = 0
        member.attack = member.attack if member.attack_is_by_hand else 100
        member.attack_is_by_hand = member.attack != 100
