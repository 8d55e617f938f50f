"""The stylesheets, read as text: they suit the oldest Safari, and keep to their own names."""

import re

import pytest
import rcssmin

from tests.support.server import ROOT

CSS = ROOT / "static/css"
# The properties that Safari 16.0 has, of those in use. Look a new one up before adding it.
KNOWN = """
-webkit-mask-image -webkit-tap-highlight-color -webkit-text-stroke -webkit-user-select accent-color
align-content align-items align-self animation appearance aspect-ratio background background-clip
background-color background-image border border-bottom border-bottom-width border-color
border-radius border-spacing border-style border-top bottom box-shadow box-sizing clip-path color
color-scheme column-gap contain container-type content cursor display fill filter flex flex-basis
flex-direction flex-shrink flex-wrap font font-size font-style font-variant-numeric font-weight gap
grid grid-area grid-auto-columns grid-auto-flow grid-auto-rows grid-column grid-row grid-row-end
grid-template grid-template-areas grid-template-columns grid-template-rows height image-rendering
inset inset-block isolation justify-content justify-items justify-self left letter-spacing
line-height list-style margin margin-block margin-bottom margin-inline margin-left margin-right
margin-top max-height max-width min-height min-width object-fit object-position opacity order
outline outline-color outline-offset overflow overflow-wrap overflow-y overscroll-behavior padding
padding-block padding-bottom padding-inline padding-left padding-right padding-top paint-order
place-content place-items place-self pointer-events position right rotate row-gap scale
shape-rendering stroke stroke-dasharray stroke-linecap stroke-linejoin stroke-width table-layout
text-align text-decoration text-overflow text-shadow text-transform text-underline-offset top
touch-action transform-origin transition translate vector-effect vertical-align visibility
white-space width will-change word-break z-index
"""
# Safari 16.0 ignores these, and loses nothing that matters.
HARMLESS = {"forced-color-adjust", "text-wrap"}
NEWER_VALUES = re.compile(
    r"""\b(un)?safe\s|\d(r?lh|cap|rcap|rch|rex|ric)\b|(rgb|hsl|hwb|lab|lch|color)\(from|allow-discrete
    |\b(color-mix|light-dark|round|mod|rem|abs|sign|linear|anchor|image-set|calc-size)\(
    |gradient\([^,]*\bin\s""",
    re.VERBOSE,
)
NEWER_PRELUDES = re.compile(
    r"""^@media.*(\bnot\s*\(|\bor\b|[<>=]|\(\s*\(|scripting|update:)
    |^@(?!media|supports|container|keyframes|font-face|layer)|^@container.*style\(
    |&|:(user-(in)?valid|popover-open|open|dir|state)\b|::(view-transition|details-content)""",
    re.VERBOSE,
)


def blocks(sheet):
    """Each block's prelude, the preludes around it, and its declarations."""
    around = []
    for text, mark in re.findall(r"([^{};]*)([{};])", re.sub(r"(?s)/\*.*?\*/", "", sheet)):
        text = " ".join(text.split())
        if mark == "{":
            around.append((text, []))
        elif text:
            around[-1][1].append(tuple(part.strip() for part in text.split(":", 1)))
        if mark == "}":
            prelude, declarations = around.pop()
            yield prelude, [each for each, _ in around], declarations


def too_new(sheet):
    for prelude, around, declarations in blocks(sheet):
        if any(each.startswith("@supports") for each in around):
            continue
        if NEWER_PRELUDES.search(prelude) or not all(each.startswith("@") for each in around):
            yield prelude
        for number, (name, value) in enumerate(declarations):
            # With a variable in it, a value is found wanting only after its fallback has lost.
            has_fallback = name in dict(declarations[:number]) and "var(" not in value
            is_known = name.startswith("--") or name in {*KNOWN.split(), *HARMLESS}
            is_prefixed = (f"-webkit-{name}", value) in declarations
            if not (is_known or is_prefixed) or (NEWER_VALUES.search(value) and not has_fallback):
                yield f"{name}: {value}"


def sheets():
    paths = sorted(CSS.rglob("*.css"))
    texts = {path.relative_to(CSS).as_posix()[:-4]: path.read_text("utf-8") for path in paths}
    queries = re.findall(r"@custom-media \S+\s([^;]+);", texts["breakpoints"])
    return texts | {"breakpoints": "".join(f"@media {query} {{}}" for query in queries)}


def test_safari_16_0_reads_every_sheet():
    assert [(name, each) for name, sheet in sheets().items() for each in too_new(sheet)] == []


@pytest.mark.parametrize(
    ("sheet", "is_read"),
    [
        ("@media not (hover) { a { top: 0 } }", False),
        ("@media not all and (hover) { a { top: 0 } }", True),
        ("@media (width < 9px) { a { top: 0 } }", False),
        ("a { align-items: safe center }", False),
        ("a { align-items: start; align-items: safe center }", True),
        ("a { width: 9px; width: round(var(--a), 1px) }", False),
        ("@supports (top: round(1px, 1px)) { a { top: round(1px, 1px) } }", True),
        ("a { b { top: 0 } }", False),
        ("a { user-select: none }", False),
        ("a { -webkit-user-select: none; user-select: none }", True),
        ("a { scrollbar-gutter: stable }", False),
    ],
)
def test_the_scan_knows_what_safari_16_0_reads(sheet, is_read):
    assert (not list(too_new(sheet))) == is_read


def test_the_effects_use_no_name_that_a_room_does():
    """Both come late to a game's page, in either order, and neither knows of the other."""
    texts = sheets()

    def classes(*names):
        preludes = (prelude for name in names for prelude, _, _ in blocks(texts[name]))
        return set(re.findall(r"\.([a-z][\w-]*)", " ".join(preludes)))

    shared = classes("game/effects") & classes(
        "gallery", "badges", "game/room", "game/room-tools", "game/round"
    )
    assert shared - classes("base", "2048", "tetris", "game/play") == set()


def test_the_rooms_and_the_halls_rules_reach_only_their_own_parts():
    texts = sheets()
    for name, own in [("game/room", r"\.room"), ("pages/hall", r"\.hall")]:
        preludes = [prelude for prelude, _, _ in blocks(texts[name]) if prelude[0] != "@"]
        selectors = [each for text in preludes for each in re.split(r",(?![^(]*\))", text)]
        assert len(selectors) > 20
        assert [each for each in selectors if not re.search(own, each)] == []


def test_the_server_spells_out_every_breakpoint(server):
    names = "+".join(f"css/{name}.css" for name in sheets() if name != "breakpoints")
    queries = re.findall(r"@media[^{]*", server.request(f"/static/any/{names}").body.decode())
    assert "@media (max-width:560px),(max-height:540px)" in queries
    assert [query for query in queries if "--" in query] == []


def test_no_script_nests_a_template_literal_which_the_minifier_would_misread():
    scripts = sorted((ROOT / "static/js").rglob("*.js"))
    assert len(scripts) > 50
    assert [
        each.name for each in scripts if re.search(r"\$\{[^}]*`", each.read_text("utf-8"))
    ] == []


def test_the_minifier_keeps_the_space_before_each_pseudo_class():
    """Inside `@container` and `@layer` it drops them, which changes what a selector means."""
    spaced = re.compile(r"[\w\])]\s+::?[a-z]")
    for name, sheet in sheets().items():
        plain = re.sub(r"(?s)/\*.*?\*/", "", sheet)
        assert len(spaced.findall(rcssmin.cssmin(plain))) == len(spaced.findall(plain)), name
