"""A friendly name for a player who has not chosen one."""

from games.web.site.i18n import N_, gettext

_ADJECTIVES = (
    N_("Amber"), N_("Brave"), N_("Calm"), N_("Clever"), N_("Cosy"), N_("Gentle"), N_("Golden"),
    N_("Happy"), N_("Jade"), N_("Lucky"), N_("Merry"), N_("Nimble"), N_("Quiet"), N_("Silver"),
    N_("Sunny"), N_("Swift"),
)  # fmt: skip
_ANIMALS = (
    N_("Badger"), N_("Crane"), N_("Deer"), N_("Dolphin"), N_("Fox"), N_("Gecko"), N_("Hare"),
    N_("Koala"), N_("Lynx"), N_("Magpie"), N_("Otter"), N_("Owl"), N_("Panda"), N_("Penguin"),
    N_("Seal"), N_("Tiger"),
)  # fmt: skip
_PATTERN = N_("%(adjective)s %(animal)s")


def nickname(player_id: str) -> str:
    """The same for the same player, in the language of the request."""
    adjective, animal = divmod(int(player_id[-2:], 16), len(_ANIMALS))
    words = {"adjective": _ADJECTIVES[adjective], "animal": _ANIMALS[animal]}
    return gettext(_PATTERN) % {part: gettext(word) for part, word in words.items()}
