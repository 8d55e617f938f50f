"""The static files: compressed once, and cached for good under a hash of them all."""

import gzip
import hashlib
import posixpath
import re
from functools import lru_cache
from pathlib import Path

from flask import Response, abort, request

# Spelled out, because Windows can have .js registered as plain text.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_COMPRESSIBLE = ("text/html", "application/json", "image/svg+xml")
_IMPORT = re.compile(r'(?:^import|\bfrom) "(\.[^"]+\.js)";$', re.MULTILINE)
_LATE_IMPORT = re.compile(r'await import\("(\.[^"]+\.js)"\)')
_WHOLE_LINE_COMMENT = re.compile(rb"^ *(//.*|/\*((?!\*/)[\s\S])*\*/)\r?$", re.MULTILINE)
_INDENT = re.compile(rb"^ +", re.MULTILINE)
SMALLEST_COMPRESSED = 512
LARGEST_COMPRESSED = 256 * 1024  # more would hold up the games


def find_folder(name: str) -> Path:
    """A wheel has `static` and `templates` inside the package; a checkout has them beside it."""
    package = Path(__file__).parents[2]
    return package / name if (package / name).is_dir() else package.parent / name


class Assets:
    """The static files, held in memory."""

    def __init__(self, folder: Path) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES)
        self._plain = {path.relative_to(folder).as_posix(): _lean(path) for path in paths}
        self._bodies = lru_cache(2 * len(paths))(self._join)
        self.version = hashlib.sha256(repr(self._plain).encode()).hexdigest()[:10]

    def modules(self, entry: str, late_ones_too: bool = False) -> list[str]:
        """A script and all that it imports, so that a page can ask for them in one go."""
        found = [entry]
        for name in found:
            text = self._plain[name].decode()
            late = _LATE_IMPORT.findall(text) if late_ones_too else []
            for target in _IMPORT.findall(text) + late:
                path = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
                if path not in found:
                    found.append(path)
        return found

    def serve(self, version: str, name: str) -> Response:
        """Stylesheets can be asked for as one, joined by `+`, which compresses much better."""
        names = tuple(dict.fromkeys(name.split("+")))
        are_sheets = all(each.endswith(".css") for each in names)
        if not self._plain.keys() >= set(names) or (len(names) > 1 and not are_sheets):
            abort(404)
        plain, packed = self._bodies(names)
        response = Response(plain, mimetype=_TYPES[Path(name).suffix])
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.set_data(packed)
            response.content_encoding = "gzip"
        if version == self.version:
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

    def _join(self, names: tuple[str, ...]) -> tuple[bytes, bytes]:
        plain = b"".join(self._plain[name] for name in names)
        return plain, gzip.compress(plain, mtime=0)


def _lean(path: Path) -> bytes:
    """Comments and indents are a fifth of a page's weight. Line numbers stay as they are."""
    if path.suffix == ".png":
        return path.read_bytes()
    text = _WHOLE_LINE_COMMENT.sub(lambda found: b"\n" * found[0].count(b"\n"), path.read_bytes())
    return _INDENT.sub(b"", text)


def compress(response: Response) -> Response:
    size = response.content_length or 0
    if (
        response.mimetype in _COMPRESSIBLE
        and SMALLEST_COMPRESSED <= size <= LARGEST_COMPRESSED
        and not response.content_encoding
    ):
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(response.get_data(), compresslevel=6))
            response.content_encoding = "gzip"
    return response
