"""All open websockets: how many there may be, and who makes way."""

from games.play.protocol.refusal import Refusal
from games.web.transport.channel import GOING_AWAY, TRY_LATER, Channel
from games.web.transport.limits import ConnectionLimits

_Channels = dict[Channel, None]  # oldest first


class SocketRegistry:
    """The open websockets, in all and by player."""

    def __init__(self, limits: ConnectionLimits) -> None:
        self.channels: _Channels = {}
        self.limits = limits
        self._by_owner: dict[str, _Channels] = {}

    def admit(self, channel: Channel) -> bool:
        """Take the socket in, or tell it that there is no room and close it."""
        own = self._by_owner.get(channel.owner, {})
        for peers, limit, whose in (
            (own, self.limits.sockets_per_player, "a player"),
            (self.channels, self.limits.sockets, "it"),
        ):
            if len(peers) >= limit:
                leaver = next(filter(_never_played, peers), channel)
                self.remove(leaver)
                refusal = Refusal("server_full", f"server full: {whose} may have {limit} sockets")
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
            channel.check(now, self.limits)

    def close_all(self) -> None:
        for channel in self.channels:
            channel.close(GOING_AWAY)


def _never_played(channel: Channel) -> bool:
    return not (channel.session and channel.session.has_played)
