"""The key codes of the protocol."""

ENTER = 13
SPACE = 32
PAGE_DOWN = 34
END = 35
HOME = 36
LEFT = 37
UP = 38
RIGHT = 39
DOWN = 40
HOLD = 67
PAUSE = 80
UNDO = 85
HALF_TURN = 86
CLOCKWISE = 88
ANTICLOCKWISE = 90
ARROWS = frozenset({LEFT, UP, RIGHT, DOWN})

# Not keys, but marks in a log. No mode takes them from a client.
WITHDRAW = 0  # the player left the round, or the exercise
HINTED = 1  # the game is unranked from here on, as after its first hint
CALLED = 2  # the round was ended as it stood
MARKS = frozenset({WITHDRAW, HINTED, CALLED})

# Added to a key in a log that tells the two apart. Earlier logs have neither.
TAPPED = 256
REPEATED = 512
KEY_BITS = 255
