"""A socket on one of the titles: whether each message goes to solo play, a room or watching."""

from msgspec import UNSET

from games import catalog
from games.core.names import clean_name
from games.core.recording import Moment
from games.core.title import Title
from games.play.hall import Hall
from games.play.learning.fork import fork
from games.play.learning.hints import Hinter, Position, remaining_goal
from games.play.live_match import LiveMatch
from games.play.player import Player
from games.play.players.presence import Presence
from games.play.protocol import incoming as m
from games.play.protocol.outbox import Encoded, Link, encode
from games.play.protocol.outgoing import Error, Hint, Left, Moved, Outgoing, SignedOut
from games.play.protocol.refusal import Refusal
from games.play.rooms.hosting import run_host_command, set_team
from games.play.rooms.room import Room
from games.play.rooms.settings import Settings
from games.play.sessions.replay import find_replay
from games.play.sessions.session import Session
from games.play.sessions.watch import Watcher
from games.play.solo.challenge import challenge_setup
from games.play.solo.choose_exercise import ExerciseChooser
from games.play.solo.duel import duel_slot
from games.replay_file import Replay

_LOST_GAME = Error("game_unreadable", "a saved game could not be read; a new one was dealt")
_STORES_NOTHING = (m.Open, m.Pause, m.Watch, m.Leave)
_ALONE_ONLY = (m.New, m.Open, m.Challenge, m.Duel, m.Fork, m.Exercise, m.Position, m.Hint)


class GameSession(Session):
    """The session of a socket on 2048 or Tetris."""

    decoder = m.PLAY_DECODER

    def __init__(
        self,
        link: Link,
        hall: Hall,
        player: Player,
        title: Title,
        wants_outcomes: bool = False,
        is_beside: bool = False,
    ) -> None:
        """A socket `is_beside` another player's page, and so has no tools for a host."""
        super().__init__(link, hall.services)
        self.outbox.wants_outcomes = wants_outcomes
        self._hall = hall
        self._player = player
        self._title = title
        self._presence = hall.roster.presence(player, title)
        self._presence.links.add(link)
        if is_beside:
            self._presence.beside.add(self.outbox)
        self._watcher: Watcher | None = None
        self._hinter = Hinter(hall.services, title, link.client)

    def begin(self) -> None:
        self._hall.directory.wake_rooms_of(self._player.id, self.requester)
        with self._presence.busy:
            self._presence.load(self.requester)
        self._attach()
        self.outbox.post(self._snapshot())
        for code in self._hall.directory.take_removals(self._player.id):
            self.outbox.post(encode(Left(code, "removed")))
        if room := self._room:
            self.outbox.post(room.broadcast.message_for(self._player.id))
            self.has_played = True
        elif room := self._moved_room:
            self.outbox.post(encode(Moved(room.settings.rules.title, room.code)))
        self._report_lost_game()
        if notice := self._player.profile.notice:
            self.outbox.post(encode(SignedOut(notice)))

    def end(self) -> None:
        self._hinter.stop()
        if self._watcher:
            self._watcher.stop()
        elif self.outbox in self._presence.tabs:
            self._detach()
        if self._player.guest and (room := self._room):
            room.leave(self._player.id)  # without a cookie there is no way back
        self._presence.links.discard(self._link)
        self._presence.beside.discard(self.outbox)
        if self._presence.is_loaded:
            self._presence.solo.update_summary()
        self._player.here_at = self._hall.clock.wall()
        if self._player.stored:
            self._player.touch()
        self._hall.roster.check_later(self._player)

    def note_visibility(self) -> None:
        self._presence.pause_if_unseen()

    def handle(self, message: m.Message) -> None:
        if self._watcher and self._watcher.is_released:
            self._stop_watching()
        if not (self._player.stored or isinstance(message, _STORES_NOTHING)):
            self._check_space()
        if isinstance(message, m.Key) and not self._watcher:
            self._press(message)
            return
        with self._presence.busy:
            self._dispatch(message)
        if missed := self._presence.solo.take_miss():
            self.outbox.post(encode(missed))
        self._answer()
        self._report_lost_game()
        self._hall.roster.check_later(self._player)

    @property
    def _room(self) -> Room | None:
        """The one that the player is in, whatever this socket watches."""
        return self._hall.directory.room_of(self._player.id, self._title.name)

    @property
    def _moved_room(self) -> Room | None:
        """Messages that were on their way when it changed its game are still for it."""
        if self._room or self._watcher:
            return None
        return self._hall.directory.room_that_left(self._player.id, self._title.name)

    def _check_space(self) -> None:
        if not self._hall.has_space_for(self._player):
            self.outbox.post(self._snapshot())
            raise Refusal("storage_full", "the server's storage is full: it takes no new players")

    def _press(self, key: m.Key) -> None:
        presence = self._presence
        try:
            if room := self._room:
                room.press(self._player.id, key.code, key.repeat)
            else:
                presence.solo.press(key.code, key.repeat)
                presence.send(presence.solo.snapshot())
        except Refusal:
            self.outbox.post(self._snapshot())  # every key gets one
            raise

    def _dispatch(self, message: m.Message) -> None:
        title, solo, player = self._title, self._presence.solo, self._player
        directory, requester = self._hall.directory, self.requester
        match message:
            case m.Key():  # from a watcher: it changes nothing, but is answered like any key
                self.outbox.post(self._snapshot())
            case _ if isinstance(message, _ALONE_ONLY) and (self._room or self._watcher):
                self.outbox.post(self._snapshot())
                raise Refusal("in_room", "leave the room first")
            case m.New():
                size = m.given(message.size, title.setup_type.size_implied_by(message.options))
                live = solo.deal(m.given(message.mode), size, message.options, requester)
                solo.start(live, message, requester, message.start)
            case m.Challenge():
                setup = challenge_setup(message.replay, self._replay(message.replay))
                solo.resume_or_start(setup, message, requester)
            case m.Duel():
                self._open_duel(message)
            case m.Fork():
                solo.start(self._fork(message), message, requester)
            case m.Exercise():
                chooser = ExerciseChooser(self._hall.services, self._hall.library, player, title)
                solo.start_aside(chooser.setup(message, solo, requester), requester)
            case m.Position():
                seed = self._hall.services.fresh_seed()
                solo.start_aside(title.position_setup(seed, message.options), requester)
            case m.Hint():
                self._think_of_hint(message)
            case m.Open():
                solo.open(m.given(message.mode), m.given(message.size), requester)
            case m.Pause() if not self._watcher:
                solo.pause()
            case m.Name():
                self._hall.accounts.rename(player, clean_name(message.name))
            case m.Host():
                settings = Settings.new(title, m.given(message.mode), message.options)
                settings.switches.balance = message.balance
                self._join(directory.create(settings, self._link.address))
            case m.Join():
                self._join(directory.find(message.room, title, requester))
            case m.Watch():
                self._watch(directory.find(message.room, title, requester))
            case m.Ready():
                (self._moved_room or self._own_room()).set_ready(player.id, message.ready)
            case m.SitOut():
                (self._moved_room or self._own_room()).sit_out(player.id, message.out)
            case m.Team():
                room = self._own_room()
                set_team(room, player.id, room.members.with_id(message.id), message.team)
            case _ if isinstance(message, m.AsHost):
                run_host_command(self._own_room(), player.id, message, directory.make_bot_space)
            case m.Leave() if self._watcher:
                self._stop_watching()
            case m.Leave() if self._room:
                self._own_room().leave(player.id)
            case m.Leave() if moved := self._moved_room:
                moved.leave(player.id)
                self.outbox.post(encode(Left(moved.code, "asked")))

    def _answer(self) -> None:
        if self._watcher and not self._watcher.is_released:
            self.outbox.post(self._watcher.room.broadcast.message_for(None))
        elif room := self._room:
            self.outbox.post(room.broadcast.message_for(self._player.id))
        self._presence.send(self._snapshot())

    def _snapshot(self) -> Encoded:
        room = self._room
        return room.snapshot(self._player.id) if room else self._presence.solo.snapshot()

    def _think_of_hint(self, message: m.Hint) -> None:
        """The game is unranked only if the hint does come, and only while it is still open."""
        solo = self._presence.solo
        live = solo.live

        def position() -> Position | None:
            if self._room or solo.live is not live:
                return None
            live.catch_up()
            return Position(
                live.match.games[0], live.match.now, live.log_length, remaining_goal(live.match)
            )

        def deliver(reply: Outgoing) -> None:
            if isinstance(reply, Hint):
                solo.note_hint()
                self._presence.send(solo.snapshot())
            answer(reply)

        self._hinter.check(position())
        answer = self.answer_later(message)
        self._hinter.ask(position, deliver)

    def _replay(self, replay_id: str) -> Replay:
        replay = find_replay(self._hall, replay_id, self._player.id)
        if replay.game != self._title.name:
            raise Refusal("wrong_game", f"that replay is of {replay.game}", game=replay.game)
        catalog.check_origin(replay.setup)  # an earlier version took in any file that held
        if not self._hall.may_replay_deal(self._player.id, replay.setup):
            raise Refusal("no_challenge", "somebody has yet to play that deal")
        return replay

    def _open_duel(self, message: m.Duel) -> None:
        desk, solo, player, title = self._hall.duels, self._presence.solo, self._player, self._title
        if message.player is not UNSET and message.id is UNSET:
            duel = desk.ask(player, title, message.player, self.requester)
        elif message.id is not UNSET and message.player is UNSET:
            duel = desk.open(player, title, message.id)
        else:
            raise Refusal("bad_message", "give either player or id")
        wanted = {duel_slot(title.name, each.id) for each in desk.open_of(player.id)}
        solo.carry_on_or_deal(desk.setup(title, duel), self.requester)
        solo.drop_saved(
            lambda slot: slot.startswith(duel_slot(title.name, "")) and slot not in wanted
        )

    def _fork(self, message: m.Fork) -> LiveMatch:
        replay, moment = self._replay(message.replay), Moment(message.inputs, message.ms)
        return fork(self._hall.services, replay, moment, message.seat, self.requester)

    def _own_room(self) -> Room:
        if self._watcher or not (room := self._room):
            raise Refusal("not_in_room", "host or join a room first")
        return room

    def _attach(self) -> None:
        self._presence.tabs[self.outbox] = self.visibility
        if room := self._room:
            room.connect(self._player, self._presence)
        self._note_tools()

    def _detach(self) -> None:
        del self._presence.tabs[self.outbox]
        self._presence.pause_if_unseen()
        if not self._presence.tabs and (room := self._room):
            room.disconnect(self._player.id)
        self._note_tools()

    def _note_tools(self) -> None:
        if (room := self._room) and (tabs := self._presence.tabs):
            room.set_beside(self._player.id, tabs.keys() <= self._presence.beside)

    def _join(self, room: Room) -> None:
        host = room.members.host and room.members.host.participant
        is_at_hosts_screen = isinstance(host, Presence) and host.is_at(self._link.client)
        is_invited = is_at_hosts_screen and not self._player.guest
        self._hall.directory.move(self._player, self._presence, room, is_invited)
        self._presence.solo.pause()
        self._player.touch()
        self._stop_watching()
        self._note_tools()

    def _watch(self, room: Room) -> None:
        if self._watcher and self._watcher.room is room:
            return
        room.check_watching_space()
        if self._watcher:
            self._watcher.stop()
        else:
            self._detach()
        self._watcher = Watcher(self.outbox, room)

    def _stop_watching(self) -> None:
        if self._watcher:
            self._watcher.stop()
            self._watcher = None
            self._attach()

    def _report_lost_game(self) -> None:
        if self._presence.solo.take_loss():
            self.outbox.post(encode(_LOST_GAME))
