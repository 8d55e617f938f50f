import json
import re

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po

from games.web.site.i18n import TRANSLATIONS, gettext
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
def test_the_language_comes_from_the_link_the_cookie_or_the_browser(web, path, headers, tag):
    assert f'<html lang="{tag}"' in web.request(path, **headers).body.decode()


def test_each_script_comes_with_its_own_texts_in_the_pages_language(web):
    root = re.search(r'"module" src="(.*?)js/', web.request("/?lang=zh").body.decode())[1]
    for text, path in texts_in_source():
        if path.endswith(".js"):
            script = web.request(root + path.removeprefix("static/")).body.decode()
            assert f"t({json.dumps(gettext(text, 'zh'), ensure_ascii=False)}" in script


def test_no_text_of_a_script_escapes_the_catalogue():
    """Babel does not see a `t` among the values of another."""
    known = {text for text, _ in texts_in_source()}
    for path in (ROOT / "static/js").rglob("*.js"):
        literals = re.findall(r'\bt\(\s*("(?:[^"\\]|\\.)*")', path.read_text("utf-8"))
        assert set(map(json.loads, literals)) <= known
