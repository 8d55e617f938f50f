"""Makes Tilehall's own deprecation warnings errors, in a server and in its workers."""

import warnings

warnings.filterwarnings("error", category=DeprecationWarning, module=r"games\.|__main__")
