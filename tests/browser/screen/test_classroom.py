"""A large room, on the big screen and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen.staging import TELEVISION, Stage, playing, waiting
from tests.support.chance import new_token
from tests.support.chromium import PHONE
from tests.support.layout import misfits


def test_a_host_runs_the_room_from_the_big_screen_and_a_phone_finds_its_line(visit, quick):
    host = visit("/tetris?host=1", TELEVISION, on=quick)
    expect(host.locator("#room-code")).not_to_be_empty()
    host.goto(f"/watch/{(code := host.inner_text('#room-code'))}")
    host.click("#run-here")
    expect(host.locator("#start-now")).to_be_disabled()
    host.click("#open-room")
    host.click("[data-format=race]")
    expect(host.locator("[data-format=race]")).to_have_attribute("aria-pressed", "true")
    host.keyboard.press("Escape")
    pupils = [quick.connect("2048", new_token()) for _ in range(19)]
    for number, pupil in enumerate(pupils):
        pupil.ask("name", name=f"Pupil {number}")
        pupil.ask("join", room=code)
        pupil.ask("ready", ready=number > 0)
    phone = visit(f"/2048?room={code}", PHONE, on=quick)
    phone.click("#ready")
    expect(host.locator("#missing")).to_have_text("Not ready: Pupil 0")
    expect(host.locator("#members li")).to_have_count(20)
    host.click("#start-now")
    expect(host.locator("#crowd figure")).to_have_count(19)
    expect(host.locator("#boards figure")).to_have_count(3)
    expect(phone.locator(".rivals figure")).to_have_count(4)
    for pupil in pupils[1:]:
        pupil.send("leave")
    expect(phone.locator("#reason")).to_have_text("You: place 1 of 19")
    expect(phone.locator("#round-results [data-you]")).to_be_in_viewport()
    assert not misfits(phone)
    phone.goto(phone.get_attribute("#round-review", "href"))
    expect(phone.locator("#seat option")).to_have_count(19)
    expect(phone.locator("#boards figure")).to_have_count(1)
    phone.select_option("#seat", label="Pupil 3")
    expect(phone.locator("#boards figure")).to_contain_text("Pupil 3")


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768)])
def test_all_48_are_on_the_screen_in_every_scene(visit, server, size):
    stage = Stage(visit, server)
    stage.resize(*size)
    parts = {"round": "#crowd figure", "countdown": "#entrants li", "winner": "#winner .who-won"}
    for scene in stage.tour(48):
        stage.wait(200)
        everyone = stage.page.locator(parts.get(stage.scene, "#members li"))
        assert everyone.count() == {"winner": 1, "countdown": 32}.get(
            scene, 48
        )  # some are not ready
        expect(everyone.last).to_be_in_viewport(ratio=0.99)


def test_a_small_board_shows_the_stack_in_its_colours(visit, server):
    stage = Stage(visit, server)
    stage.tell(playing(20), then_ms=200)
    read = """(canvas) => [[0, 0], [0, 14], [0, 19]].map(
        ([x, y]) => [...canvas.getContext("2d").getImageData(x, y, 1, 1).data])"""
    pixels = stage.page.locator("#crowd canvas").last.evaluate(read)
    assert pixels == [[0, 0, 0, 0], [0xB4, 0x69, 0xEE, 255], [0x7C, 0x82, 0x9F, 255]]


def test_no_two_marks_are_alike_without_their_colours(visit, server):
    stage = Stage(visit, server)
    stage.tell(waiting(48))
    shapes = stage.page.locator("#members .badge").evaluate_all(
        "(all) => all.map((e) => getComputedStyle(e)).map((each) => each.clipPath + each.maskImage)"
    )
    assert len(set(shapes)) == 48


def test_the_winners_name_is_larger_than_their_figures(visit, server):
    stage = Stage(visit, server)
    next(each for each in stage.tour(3) if each == "winner")
    size = "(part) => parseFloat(getComputedStyle(part).fontSize)"
    name, figure = (stage.page.locator(f"#winner {e}").first.evaluate(size) for e in ("p", "dd"))
    assert name > figure
