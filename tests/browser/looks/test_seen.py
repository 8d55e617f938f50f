"""The tests' own eyes: text that nobody can see satisfies no assertion, and fails the sweep."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.layout import misfits

WAYS_TO_VANISH = [
    ("clear", "#best-stat", "opacity: 0"),
    ("clear", "#best", "color: transparent"),
    ("tiny", "#best", "font-size: 0; height: 1rem"),
    ("clipped", "#best-stat", "height: 1px; overflow: hidden"),
    ("off the screen", "#play", "position: fixed; left: -200vw"),
    ("under start", "#start", "position: fixed; inset: 0; z-index: 8"),
    ("hidden", "#best-stat", "display: none"),
    ("hidden", "#best-stat", "visibility: hidden"),
]


def test_text_that_cannot_be_seen_is_not_read(visit):
    page = visit("/2048")
    restyle = "(part, style) => { part.style.cssText = style; }"
    for why, selector, style in WAYS_TO_VANISH:
        expect(page.locator("#best")).to_have_text("0")
        page.locator(selector).evaluate(restyle, style)
        with pytest.raises(AssertionError, match=f"'0' is {why}"):
            expect(page.locator("#best")).to_have_text("0", timeout=1000)
        with pytest.raises(AssertionError, match=f"'0' is {why}"):
            expect(page.locator(".panel")).to_contain_text(re.compile("Best0"), timeout=1000)
        # Hiding is how a layout leaves things out on purpose.
        assert why == "hidden" or f"the text of best is {why}" in misfits(page)
        page.locator(selector).evaluate(restyle, "")
