"""A page that the browser brings back neither shows nor restores what has changed since."""

from playwright.sync_api import expect

from tests.support.chromium import keys, send
from tests.support.pages import becomes

# The test browser has no back/forward cache, so its events are sent by hand.
TRANSITION = "(type) => { dispatchEvent(new PageTransitionEvent(type, {persisted: true})); }"


def stored_delay(page):
    """As the server has it, and as the browser does."""
    return page.evaluate(
        """async () => {
            const html = await (await fetch("/", {cache: "no-store"})).text();
            const onServer = /"delay":(\\d+)/.exec(html)?.[1];
            return [Number(onServer), JSON.parse(localStorage.tilehall).delay];
        }"""
    )


def set_delay(page, ms):
    page.click("#open-settings")
    page.locator("[data-setting=delay]").fill(str(ms))


def test_the_hall_knows_of_the_daily_that_was_just_played(visit, own_server):
    page = visit("/", on=own_server)
    daily = page.get_by_role("link", name="Today’s two-minute game")
    expect(daily).to_contain_text("Nobody has played it yet")
    daily.click()
    expect(page.locator("#card")).to_contain_text("first attempt")
    send(page, "tetris", *keys(13), *keys(32) * 40)
    expect(page.locator("#card .figure")).to_be_visible()
    page.go_back()
    expect(daily).to_be_visible()
    expect(daily).not_to_contain_text("Nobody has played it yet")


def test_going_back_keeps_the_newer_settings(visit):
    page = visit("/tetris")
    set_delay(page, 100)
    page.get_by_label("Theme").select_option("dark")
    page.get_by_label("Sound", exact=True).uncheck()
    becomes(stored_delay, page, [100, 100])
    page.goto("/tetris?mode=zen")
    set_delay(page, 200)
    page.get_by_label("Theme").select_option("light")
    page.get_by_label("Sound", exact=True).check()
    becomes(stored_delay, page, [200, 200])
    page.go_back()
    page.click("#open-settings")
    expect(page.locator("#delay-value")).to_have_value("200")
    expect(page.get_by_label("Theme")).to_have_value("light")
    expect(page.get_by_label("Sound", exact=True)).to_be_checked()
    assert stored_delay(page) == [200, 200]


def test_a_page_that_was_kept_alive_is_hidden_and_loaded_anew(visit):
    page = visit("/me")
    page.evaluate(TRANSITION, "pagehide")
    send(page, "2048", {"type": "name", "name": "Newer"})
    with page.expect_event("load"):
        is_shown = page.evaluate(
            f"() => {{ ({TRANSITION})('pageshow'); return document.body.checkVisibility(); }}"
        )
    assert not is_shown
    expect(page.get_by_role("heading", name="Newer")).to_be_visible()


def test_a_page_that_was_kept_alive_does_not_send_what_it_had_failed_to_save(visit):
    """Until its new self has come, the old page's timers still run."""
    refused = "window.puts = []; fetch = async (to) => { puts.push(to); throw new TypeError(); };"
    page = visit("/tetris")
    page.clock.install()
    page.evaluate(f"() => {{ {refused} }}")
    set_delay(page, 100)
    page.locator("#settings [data-name]").fill("Older")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("not saved yet")
    page.evaluate(TRANSITION, "pagehide")
    page.evaluate("localStorage.tilehall = JSON.stringify({delay: 200}); puts.length = 0")
    page.route("**/tetris", lambda route: route.fulfill(status=204))
    with page.expect_response("**/tetris"):
        page.evaluate(TRANSITION, "pageshow")
    page.clock.run_for(5000)
    assert [each for each in page.evaluate("puts") if "/api/" in each] == []
