"""The manual's links lead somewhere, and its examples are real."""

import json
import re
import subprocess
import sys

import msgspec

from games.play.protocol import incoming
from games.play.protocol.outgoing import Frame, Outgoing
from tests.support.server import ROOT

PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
MESSAGES = PAGES[ROOT / "docs/messages.md"] + PAGES[ROOT / "docs/room-messages.md"]


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.M)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_every_link_leads_to_a_page_and_a_heading():
    broken = []
    for path, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = path.parent / file if file else path
            if not target.exists() or (anchor and anchor not in anchors(PAGES[target])):
                broken.append((path.name, file, anchor))
    assert broken == []


def test_every_message_of_a_client_has_an_example_that_the_server_takes():
    examples = re.findall(r"^\| `(\{.*?\})` \|", MESSAGES, re.M)
    shown = {type(incoming.parse(each, incoming.PLAY_DECODER)) for each in examples}
    known = msgspec.inspect.type_info(incoming.PLAY_DECODER.type).types
    assert shown == {each.cls for each in known}


def test_every_message_of_the_server_has_an_example():
    public = set(Outgoing.__subclasses__()) - {Frame}
    tags = {each.__struct_config__.tag for each in public}
    assert len(tags) > 8
    assert [tag for tag in tags if f'{{"type": "{tag}"' not in MESSAGES] == []


def test_the_example_of_a_snapshot_is_what_the_server_sends(world):
    blocks = map(json.loads, re.findall(r"```json\n(.*?)```", MESSAGES, re.S))
    example = next(each for each in blocks if each.get("type") == "snapshot")
    ann = world.connect("2048")
    ann.say("new", size=3, seed="demo")
    assert ann.press(37) == example | {"ranked": False, "best": 0}


def test_the_benchmarks_start_and_have_every_name_that_a_heading_gives():
    command = [sys.executable, "-m", "tests.benchmarks", "--help"]
    usage = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    headings = "".join(re.findall(r"^## .*", PAGES[ROOT / "docs/performance.md"], re.M))
    names = set(re.findall(r"`(\w+)`", headings))
    assert len(names) > 10
    assert names <= set(re.findall(r"\w+", usage))
