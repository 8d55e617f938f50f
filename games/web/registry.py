"""All open websockets: how many there may be, and who makes way."""

from games.play.messages import Refusal
from games.web.channel import GOING_AWAY, TRY_LATER, Channel

MAX_SOCKETS = 4000
MAX_SOCKETS_PER_PLAYER = 32

_FULL = Refusal("server_full", "server full: it has too many sockets open")
_TOO_MANY_TABS = Refusal(
    "server_full", f"server full: a player may have {MAX_SOCKETS_PER_PLAYER} sockets open"
)

_Channels = dict[Channel, None]  # oldest first


class SocketRegistry:
    def __init__(self, capacity: int = MAX_SOCKETS) -> None:
        self.channels: _Channels = {}
        self._capacity = capacity
        self._by_owner: dict[str, _Channels] = {}

    def admit(self, channel: Channel) -> bool:
        """Take the socket in, or tell it that there is no room and close it."""
        own = self._by_owner.get(channel.owner, {})
        for peers, limit, refusal in (
            (own, MAX_SOCKETS_PER_PLAYER, _TOO_MANY_TABS),
            (self.channels, self._capacity, _FULL),
        ):
            if len(peers) >= limit:
                leaver = next(filter(_never_played, peers), channel)
                self.remove(leaver)
                leaver.refuse(refusal, TRY_LATER)
                if leaver is channel:
                    return False
        self.channels[channel] = None
        self._by_owner.setdefault(channel.owner, {})[channel] = None
        return True

    def remove(self, channel: Channel) -> None:
        self.channels.pop(channel, None)
        if channel.owner in self._by_owner:
            own = self._by_owner[channel.owner]
            own.pop(channel, None)
            if not own:
                del self._by_owner[channel.owner]

    def check(self, now: int) -> None:
        for channel in self.channels:
            channel.check(now)

    def close_all(self) -> None:
        for channel in self.channels:
            channel.close(GOING_AWAY)


def _never_played(channel: Channel) -> bool:
    return not (channel.conversation and channel.conversation.has_played)
