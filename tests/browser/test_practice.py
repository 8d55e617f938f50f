"""Guides, drills and themes, on the page."""

import re

import pytest
from playwright.sync_api import expect

from games.learning.practice import drills
from games.learning.tactics import tactics
from tests.support.chromium import DESKTOP, PHONE, keys, send
from tests.support.exercises import FIVE_PAGES, drawn
from tests.support.layout import misfits, resize


def paste(page, text):
    page.fill("#pasted", text)
    page.keyboard.press("Enter")


def outline_strength(page):
    return page.evaluate("getComputedStyle(document.querySelector('.marked'), ':before').opacity")


@pytest.mark.parametrize("device", [DESKTOP, PHONE])
def test_a_guide_is_stepped_through_in_colour_and_outlives_a_reload(visit, device):
    page = visit("/position/tetris", device)
    expect(page.locator("#pasted")).to_be_in_viewport(ratio=1)
    paste(page, f"https://example.org/?D{FIVE_PAGES[1:]}")
    expect(page.locator("#comment")).to_have_text("先 <b>I</b> 😀 é")
    expect(page.locator("#drawing .cI")).to_have_count(4)
    page.keyboard.press("ArrowRight")
    page.click("#page-on")
    expect(page).to_have_url(re.compile("page=3"))
    page.reload()
    expect(page.locator("#page-number")).to_have_text("Page 3 of 5")
    expect(page.locator("#comment")).to_have_text("then spin")
    expect(page.locator("#drawing .cO")).to_have_count(2)
    page.locator(".editor-squares button").nth(100).click()
    expect(page.locator("#guide")).to_be_hidden()
    paste(page, FIVE_PAGES + "A" * 20_000)
    expect(page.locator("#toast")).to_contain_text("too long")


def test_a_pasted_page_is_drilled_until_its_outline_is_gone(visit):
    page = visit("/position/tetris")
    paste(page, drawn("IIII......", "..........", "#........."))
    page.click("#play-task")
    expect(page.locator("#toast")).to_contain_text("no order of pieces")
    paste(page, drawn("....OO....", "##..OO..##"))
    expect(page.locator("#drawing .cO")).to_have_count(4)
    page.click("#play-task")
    strengths = []
    for tries in range(1, 5):
        expect(page.locator("#board .marked")).to_have_count(4)
        strengths.append(outline_strength(page))
        page.keyboard.press("Space")
        expect(page.locator("#card")).to_contain_text("Solved!")
        expect(page.locator("#stake")).to_contain_text(f"{tries} of {tries}")
        page.keyboard.press("Enter")
        expect(page.locator("#card")).to_be_hidden()
    expect(page.locator("#stake")).to_contain_text("from memory")
    assert len(set(strengths)) == 4
    assert outline_strength(page) == "0"


def test_a_drill_is_opened_from_learn_and_shown_with_the_same_pieces(visit):
    page = visit("/learn", PHONE)
    page.click("#drills summary")
    page.get_by_role("link", name="Perfect clear, mirrored").click()
    expect(page.locator("#mode-name")).to_have_text("Perfect clear, mirrored")
    dealt = page.get_attribute("#next", "aria-label")
    send(page, "tetris", *keys(36, 32) * 4)
    page.get_by_role("button", name="Same pieces").click()
    expect(page.locator("#card")).to_be_hidden()
    assert page.get_attribute("#next", "aria-label") == dealt


def test_going_on_keeps_to_the_theme(visit):
    page = visit("/tetris?exercise=&theme=spin_triple")
    for _ in range(2):
        expect(page.locator("#task")).to_contain_text("Clear three rows with one T-spin")
        expect(page.locator("#card")).to_be_hidden()
        tactic = tactics("tetris")[send(page, "tetris", *keys(0))["exercise"]["id"]]
        send(page, "tetris", *keys(*tactic.solution))
        expect(page.locator("#card")).to_contain_text("Solved!")
        page.keyboard.press("Enter")
    expect(page.locator("#mode-name")).to_have_text("T-spin triples")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_drills_words_fit_the_smallest_phones(visit, language):
    page, faults = visit(f"/tetris?lang={language}", PHONE), {}
    for size in ((320, 454), (568, 270)):
        resize(page, *size)
        for name, drill in drills("tetris").items():
            send(page, "tetris", {"type": "exercise", "drill": name}, *keys(37), {"type": "new"})
            words = max(drill.text[language].replace("}", "{").split("{"), key=len)
            expect(page.locator("#task")).to_contain_text(words)
            faults[name, size] = misfits(page)
    assert not {where: found for where, found in faults.items() if found}
