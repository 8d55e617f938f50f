"""Duels in a `World`."""

from games.core.keys import ENTER, HOME, SPACE

WEEK_MS = 7 * 24 * 3600 * 1000


def people(world, *names, game="tetris"):
    """Stored, so that each has a handle."""
    peers = [world.connect(game, name) for name in names]
    for peer in peers:
        peer.say("name", name=peer.player.title())
    world.hall.save()
    return peers


def handle(world, device):
    return world.hall.services.reader.handle_of(world.hall.accounts.player_of(device))


def ask(world, peer, other):
    return peer.say("duel", player=handle(world, other))


def attempt(peer, drops):
    """So many pieces of Tetris, and then it is given up. More score more."""
    peer.press(ENTER, *[SPACE] * min(drops, 3), *[HOME, SPACE] * (drops - 3))
    return peer.say("new", start=False)["duel"]


def delivered(world, first, other, drops=2):
    """Returns the id of a duel that waits for the other."""
    ask(world, first, other)
    return attempt(first, drops)["id"]


def duels(world, device):
    player = world.hall.accounts.player_of(device)
    found = world.ask(lambda reader: reader.duels.of(player, 100))
    return [(each.other.name, each.turn, each.verdict or each.ending) for each in found]


def counted(world, device):
    """Places in the history, the record against rivals, and the month's points."""
    player, today = world.hall.accounts.player_of(device), world.hall.services.today
    rivals = world.ask(lambda reader: reader.rivals.of(player))
    month = world.ask(lambda reader: reader.months.table(today[:7], today))
    return (
        [(each.place, each.seats) for each in world.history(player)],
        [each[1:] for each in rivals],
        sum(each.points for each in month if each.player == player),
    )
