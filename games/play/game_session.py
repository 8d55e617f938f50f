"""A socket on one of the games: what each of its messages does."""

from games.core.mode import Title
from games.play import messages as m
from games.play.conversation import Conversation
from games.play.hall import Hall
from games.play.messages import Refusal
from games.play.names import clean_name
from games.play.outbox import Link, unclosed
from games.play.player import Player
from games.play.room import Room

_LOST_GAME = Refusal("game_unreadable", "a saved game could not be read; a new one was dealt")


class GameSession(Conversation):
    decoder = m.PLAY_DECODER

    def __init__(self, link: Link, hall: Hall, player: Player, title: Title) -> None:
        super().__init__(link, hall.clock)
        self._hall = hall
        self._seat = hall.roster.seat(player, title)
        self._watching: Room | None = None
        player.visits += 1

    def begin(self) -> None:
        self._hall.directory.wake_rooms_of(self._seat.player.id, self._link.is_open)
        with self._seat.busy:
            self._seat.attach(self.outbox, self._link.is_open)
        self.has_played = self._seat.room is not None
        self._report_lost_game()

    def end(self) -> None:
        player = self._seat.player
        player.visits -= 1
        if self._watching:
            self._watching.unwatch(self.outbox)
        elif self.outbox in self._seat.outboxes:
            self._seat.detach(self.outbox)
        if player.stored:
            player.touch()
        self._hall.roster.review(player)

    def note_attention(self) -> None:
        self._seat.pause_if_unseen()

    def handle(self, message: m.Message) -> None:
        if isinstance(message, m.Key):
            self._press(message.code)
            return
        with self._seat.busy:
            self._obey(message)
        self._answer()
        self._report_lost_game()
        self._hall.roster.review(self._seat.player)

    def _press(self, key: int) -> None:
        if self._watching:
            self.outbox.post("snapshot", self._seat.snapshot())  # it changes nothing
            self._answer()
            return
        try:
            self._seat.press(key)
        except Refusal:
            self._seat.show()  # every key gets a snapshot
            raise

    def _obey(self, message: m.Message) -> None:
        seat, directory, is_wanted = self._seat, self._hall.directory, self._link.is_open
        match message:
            case m.New() | m.Open() if seat.room or self._watching:
                self.outbox.post("snapshot", seat.snapshot())
                raise Refusal("in_room", "leave the room first")
            case m.New():
                seat.solo.start_new(message.given(), is_wanted)
            case m.Open():
                seat.solo.open(message.given(), is_wanted)
            case m.Pause() if not self._watching:
                seat.solo.pause()
            case m.Name():
                seat.player.rename(clean_name(message.name))
            case m.Host():
                self._join(directory.create(seat.title, message.given(), self._link.address))
            case m.Join():
                self._join(directory.find(message.room, seat.title, is_wanted))
            case m.Watch():
                self._watch(directory.find(message.room, seat.title, is_wanted))
            case m.Ready():
                self._own_room().set_ready(seat, message.ready)
            case m.Handicap():
                self._own_room().set_attack(seat, message.player, message.attack)
            case m.Leave() if self._watching:
                self._stop_watching()
            case m.Leave() if seat.room:
                seat.room.leave(seat)

    def _answer(self) -> None:
        seat = self._seat
        if self._watching:
            self._watching.audience.brief(self.outbox, None)
        elif seat.room:
            seat.room.audience.brief(self.outbox, seat)
        seat.show()

    def _own_room(self) -> Room:
        if self._watching or not self._seat.room:
            raise Refusal("not_in_room", "host or join a room first")
        return self._seat.room

    def _join(self, room: Room) -> None:
        seat = self._seat
        if seat.room is not room:
            room.check_space()
            if seat.room:
                seat.room.leave(seat)
            seat.solo.pause()
            room.join(seat)
        self._stop_watching()

    def _watch(self, room: Room) -> None:
        if room is self._watching:
            return
        room.audience.check_space()
        if self._watching:
            self._watching.unwatch(self.outbox)
        else:
            self._seat.detach(self.outbox)
        self._watching = room
        room.audience.admit(self.outbox)

    def _stop_watching(self) -> None:
        if self._watching:
            self._watching.unwatch(self.outbox)
            self._watching = None
            self._seat.attach(self.outbox, self._link.is_open)

    def _report_lost_game(self) -> None:
        if self._seat.solo.lost_a_game:
            self._seat.solo.lost_a_game = False
            self.outbox.post("lost", unclosed(_LOST_GAME.answer))
