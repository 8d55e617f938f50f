import json
import re

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po

from games.web.site.i18n import TRANSLATIONS
from tests.support.server import ROOT


def texts_in_source():
    with (TRANSLATIONS / "babel.cfg").open() as file:
        methods, options = parse_mapping_cfg(file)
    found = extract_from_dir(
        ROOT,
        methods,
        options,
        DEFAULT_KEYWORDS | {"t": None},
        directory_filter=lambda path: not re.search(r"/(\.[^/]+|node_modules)$", path),
    )
    return {(text, path) for path, _, text, _, _ in found}


def placeholders(text):
    return sorted(re.findall(r"\{\w+\}|%\(\w+\)s", text))


def test_every_text_is_translated_and_no_translation_is_left_over():
    with (TRANSLATIONS / "zh.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    assert {(m.id, path) for m in messages for path, _ in m.locations} == texts_in_source()
    assert len(messages) > 150
    for message in messages:
        assert message.string, message.id
        assert placeholders(message.string) == placeholders(message.id)


@pytest.mark.parametrize(
    ("path", "headers", "tag"),
    [
        ("/", {}, "en"),
        ("/", {"Accept_Language": "fr, zh-CN;q=0.8, en;q=0.5"}, "zh-Hans"),
        ("/", {"Accept_Language": "zh", "Cookie": "tilehall_lang=en"}, "en"),
        ("/", {"Accept_Language": "zh;q=x,,;", "Cookie": "tilehall_lang=?"}, "en"),
        ("/?lang=zh-CN", {"Cookie": "tilehall_lang=en"}, "zh-Hans"),
        ("/nowhere", {"Accept_Language": "zh"}, "zh-Hans"),
    ],
)
def test_the_language_comes_from_the_link_the_cookie_or_the_browser(server, path, headers, tag):
    assert f'<html lang="{tag}">' in server.request(path, **headers).body.decode()


def test_a_page_carries_the_texts_of_its_own_scripts_even_those_that_load_late(server):
    def texts(path):
        page = server.request(f"{path}?lang=zh").body.decode()
        return set(json.loads(re.search(r'id="page-data">(.*?)</script>', page)[1])["texts"])

    of_review = {text for text, path in texts_in_source() if path.endswith("study/review.js")}
    replay = server.connect("2048").finish(37, 38, 39, 40)["replay"]
    assert of_review <= texts(f"/replay/{replay}")
    assert not of_review <= texts("/2048")
