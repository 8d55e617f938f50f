"""Writes the messages' structs as TypeScript: `python -m tests.support.page_types`."""

import json
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import UNSET, Struct, UnsetType

import games.catalog  # noqa: F401 (defines the titles' views)
from games.core.game import View
from games.core.review import Report
from games.play.protocol import incoming
from games.play.protocol.outgoing import Outgoing, WithView, You
from games.web.answers import Answer
from tests.support.server import ROOT

FILE = ROOT / "static/js/messages.d.ts"
PLAIN = {int: "number", float: "number", str: "string", bool: "boolean", NoneType: "null"}


def descendants(kind):
    own = [each for each in kind.__subclasses__() if each.__module__.startswith("games.")]
    return [found for each in own for found in (each, *descendants(each))]


class Namespace:
    def __init__(self, name, structs, is_sent_by_page):
        self.name = name
        self.structs = list(structs)
        self.is_sent_by_page = is_sent_by_page

    def text(self):
        lines = [line for struct in self.structs for line in self.interface(struct)]  # it grows
        return "\n".join([f"declare namespace {self.name} {{", *lines, "}"])

    def interface(self, struct):
        yield f"  interface {struct.__name__} {{"
        if tag := struct.__struct_config__.tag:
            yield f'    type: "{tag}";'
        hints = get_type_hints(struct)
        for field in msgspec.structs.fields(struct):
            may_lack = field.default is UNSET or (self.is_sent_by_page and not field.required)
            if field.name == "options":
                yield "    [option: string]: unknown;"
            else:
                yield f"    {field.encode_name}{'?' * may_lack}: {self.spell(hints[field.name])};"
        yield "  }"

    def spell(self, kind):
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self.spell(parts[0])
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, UnionType):
            return " | ".join(self.spell(part) for part in parts if part is not UnsetType)
        if origin is list or (origin is tuple and ... in parts):
            return f"Array<{self.spell(parts[0])}>"
        if origin is tuple:
            return f"[{', '.join(map(self.spell, parts))}]"
        if origin is dict:
            return f"Record<{self.spell(parts[0])}, {self.spell(parts[1])}>"
        if origin is WithView:
            return f"{self.spell(parts[0])} & BoardView"
        if issubclass(kind, Struct):
            self.structs += [
                each for each in (kind, *descendants(kind)) if each not in self.structs
            ]
            return kind.__name__
        return PLAIN[kind]


def generate():
    views = sorted(descendants(View), key=lambda view: view.__name__)
    decoders = (incoming.PLAY_DECODER, incoming.REPLAY_DECODER)
    sent = dict.fromkeys(kind for decoder in decoders for kind in get_args(decoder.type))
    return "\n\n".join(
        [
            "// Generated from the server's structs by `python -m tests.support.page_types`.",
            Namespace("FromServer", [*descendants(Outgoing), You, Report, *views], False).text(),
            Namespace("FromRoute", descendants(Answer), False).text(),
            Namespace("FromPage", sent, True).text(),
            "type Outgoing =\n"
            + "\n".join(f"  | FromPage.{kind.__name__}" for kind in sent)
            + ";\n",
        ]
    )


if __name__ == "__main__":
    FILE.write_text(generate())
