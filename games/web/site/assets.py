"""The static files: compressed once, and cached for good under a hash of them all."""

import gzip
import hashlib
import json
import posixpath
import re
from functools import lru_cache
from pathlib import Path

import rcssmin
import rjsmin
from flask import Response, abort, request

from games.web.site import i18n

# Spelled out, because Windows can have .js registered as plain text.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_COMPRESSIBLE = ("text/html", "application/json", "image/svg+xml")
_IMPORT = re.compile(r'\b(?:import|from)"(\.[^"]+\.js)"')
_TEXT = re.compile(r'(?<=\bt\()"(?:[^"\\]|\\.)*"')
# Browsers do not read named media queries yet, so they are spelt out here.
_BREAKPOINT = re.compile(r"@custom-media (--[\w-]+)\s+([^;]+);")
_BREAKPOINT_IN_USE = re.compile(r"(?<=[a,] )\((--[\w-]+)\)")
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
        names = {path.relative_to(folder).as_posix(): path for path in paths}
        breakpoints = dict(_BREAKPOINT.findall(names.pop("css/breakpoints.css").read_text("utf-8")))
        self._plain = {name: _minified(path, breakpoints) for name, path in names.items()}
        self._bodies = lru_cache(3 * len(paths))(self._join)
        texts = [path.read_bytes() for path in sorted(i18n.TRANSLATIONS.glob("*.po"))]
        self.version = hashlib.sha256(repr((self._plain, texts)).encode()).hexdigest()[:10]

    def url(self, name: str) -> str:
        """A script has its texts in the page's language, and so has all that it imports."""
        is_translated = name.endswith(".js") and i18n.language() != i18n.SOURCE_LANGUAGE
        language = f"-{i18n.language()}" if is_translated else ""
        return f"{request.script_root}/static/{self.version}{language}/{name}"

    def modules(self, entry: str) -> list[str]:
        """A script and all that it imports, so that a page can ask for them in one go."""
        found = [entry]
        for name in found:
            for target in _IMPORT.findall(self._plain[name].decode()):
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
        version, _, language = version.partition("-")
        plain, packed = self._bodies(names, i18n.known_language(language))
        response = Response(plain, mimetype=_TYPES[Path(name).suffix])
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.set_data(packed)
            response.content_encoding = "gzip"
        if version == self.version:
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

    def _join(self, names: tuple[str, ...], language: str | None) -> tuple[bytes, bytes]:
        plain = b"".join(self._plain[name] for name in names)
        if language and names[0].endswith(".js"):
            plain = _TEXT.sub(lambda text: _translated(text[0], language), plain.decode()).encode()
        return plain, gzip.compress(plain, mtime=0)


def _translated(literal: str, language: str) -> str:
    return json.dumps(i18n.gettext(json.loads(literal), language), ensure_ascii=False)


def _minified(path: Path, breakpoints: dict[str, str]) -> bytes:
    if path.suffix == ".js":
        return bytes(rjsmin.jsmin(path.read_bytes()))
    if path.suffix == ".css":
        text = _BREAKPOINT_IN_USE.sub(lambda use: breakpoints[use[1]], path.read_text("utf-8"))
        return bytes(rcssmin.cssmin(text.encode()))
    return path.read_bytes()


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
