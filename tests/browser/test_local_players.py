"""Several people at one screen, a shared tablet, and warming up."""

from playwright.sync_api import expect

from tests.support.chance import new_token
from tests.support.chromium import PHONE, keys, send
from tests.support.layout import sweep
from tests.support.pads import PADS, START, UP, A, X, add_player, plug, push, stacks, unplug
from tests.support.pages import Fingers, becomes, tiles
from tests.support.server import eventually

LAPTOPS = [(800, 541), (1280, 720), (1920, 1080), (768, 1024)]


def host(visit, server, game="tetris", **options):
    page = visit(f"/{game}", on=server, script=PADS, **options)
    send(page, game, {"type": "host", **({"gravity": False} if game == "tetris" else {})})
    expect(page.locator("#lobby")).to_be_visible()
    return page


def change_to_a_race(page, path="/"):
    """From another tab, since this one may have left for 2048 before the answer comes."""
    with page.context.new_page() as other:
        other.goto(path)
        send(other, "tetris", {"type": "settings", "mode": "race"})


def test_four_play_at_one_screen_through_a_lost_pad_a_reload_and_a_restart(visit, quick):
    page = host(visit, quick)
    plug(page, 0, "red")
    plug(page, 1, "blue")
    for name, slot in (("Keys", None), ("Red", 0), ("Blue", 1)):
        add_player(page, name, slot)
    assert not sweep(page, LAPTOPS)
    page.click("#add-local")
    expect(page.locator("#local-list li:visible")).to_have_count(3)
    expect(page.locator("#local-new")).to_be_hidden()
    page.keyboard.press("Escape")
    page.click("#ready")
    expect(page.locator("#play")).to_have_attribute("data-phase", "playing")
    assert not sweep(page, LAPTOPS)
    page.keyboard.press("Enter")
    becomes(stacks, page, [4, 0, 0, 0])
    for key in ("e", "Space", "Space"):
        page.keyboard.press(key)
    push(page, 1, UP)
    becomes(stacks, page, [4, 8, 0, 4])
    assert page.locator(".local-own [aria-label^='Hold ']").count() == 1

    unplug(page, 0)
    plug(page, 2, "red")
    push(page, 2, UP)
    becomes(stacks, page, [4, 8, 4, 4])
    page.reload()
    plug(page, 0, "blue")
    becomes(stacks, page, [4, 8, 4, 4])
    push(page, 0, UP)
    becomes(stacks, page, [4, 8, 4, 8])
    page.evaluate(
        """new MutationObserver(() => { window.hasCounted ||= play.dataset.phase === "countdown"; })
            .observe(play, {attributeFilter: ["data-phase"]})"""
    )
    quick.restart()
    eventually(lambda: page.evaluate("window.hasCounted"))
    expect(page.locator("#play")).to_have_attribute("data-phase", "playing")
    page.keyboard.press("Space")
    becomes(stacks, page, [4, 12, 4, 8])


def test_they_follow_the_room_to_the_other_game_and_leave_with_the_first(visit, quick):
    page = host(visit, quick)
    add_player(page, "Keys")
    friend = quick.connect("2048", new_token())
    change_to_a_race(page)
    page.wait_for_url("**/2048?room=*")
    expect(page.locator("#members li:not(:has-text('Away'))")).to_have_count(2)
    friend.ask("watch", room=page.inner_text("#room-code"))
    page.keyboard.press("Enter")
    friend.until("room", phase="playing")
    expect(page.locator(".local-own .boxes")).to_have_count(2)
    for key in "asdw" * 3:
        page.keyboard.press(key)
    moves = lambda: [each["figures"]["moves"] for each in friend.until("room")["players"]]  # noqa: E731
    eventually(lambda: (made := moves())[0] == 0 < made[1] - 6)
    send(page, "2048", {"type": "leave"})
    eventually(lambda: all(each["left"] for each in friend.until("room")["players"]))


def test_a_pad_alone_plays_a_phone_on_the_big_screen_and_asks_for_a_rematch(visit, quick):
    phone = quick.connect("tetris", new_token())
    code = phone.ask("host", gravity=False)["code"]
    page = visit(f"/watch/{code}", on=quick, script=PADS)
    expect(page.locator("#members li")).to_have_count(1)
    plug(page, 0)
    push(page, 0, A)
    expect(page.locator("#local-players")).to_be_visible()
    push(page, 0, A)
    expect(page.locator("#members li")).to_have_count(2)
    for rounds in (1, 2):
        phone.ask("ready")
        eventually(lambda: push(page, 0, START) or page.locator(".local-own .well").is_visible())
        expect(page.locator("#watching")).to_have_attribute("data-scene", "round")
        push(page, 0, UP)
        becomes(stacks, page, [4])
        phone.finish(32)
        expect(page.locator("#watching")).not_to_have_attribute("data-scene", "round")
        expect(page.locator("#local-boards")).to_be_hidden()
        games = page.evaluate("fetch('/api/me?local=1').then((each) => each.json())")["games"]
        assert [each["place"] for each in games] == [1] * rounds


def test_a_tab_follows_its_room_as_its_own_person_whoever_another_tab_chose(visit, quick):
    page = host(visit, quick)
    change_to_a_race(page, "/?local=1")
    page.wait_for_url("**/2048?room=*")
    expect(page.locator("#members li:not(:has-text('Away'))")).to_have_count(1)
    expect(page.locator("#members li")).to_have_count(1)


def test_a_shared_tablet_keeps_its_people_apart(visit):
    page = visit("/2048")
    board = [tile for row in send(page, "2048", *keys(37, 38, 39))["board"] for tile in row]
    page.click("#open-settings")
    page.select_option("[data-setting=theme]", "dark")
    page.get_by_role("button", name="Remove A", exact=True).click()
    page.goto("/me")
    first = page.inner_text("h1")
    page.click("#add-person")
    page.fill("#person-name", "Mia")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Mia")
    page.get_by_role("link", name="2048", exact=True).click()
    becomes(lambda page: sum(map(bool, tiles(page))), page, 2)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    before = tiles(page)
    for key in "wasd":
        page.keyboard.press(key)
    expect(page.locator("#keys")).to_contain_text("←A")
    eventually(lambda: tiles(page) != before)
    page.goto("/")
    page.get_by_role("link", name=first, exact=True).click()
    page.get_by_role("link", name="Play 2048").click()
    becomes(tiles, page, board)


def test_a_warm_up_gives_way_at_the_countdown_and_is_there_again_for_whoever_is_out(visit, quick):
    page = host(visit, quick)
    friends = [quick.connect("tetris", new_token()) for _ in range(2)]
    for friend in friends:
        friend.ask("join", room=page.inner_text("#room-code"))
    page.click("#ready")
    page.click("#lobby-warm-up")
    expect(page.locator("#warm-up .ghost")).to_have_count(4)
    page.keyboard.press("Space")
    expect(page.locator("#warm-up tr:nth-child(n+9) .filled")).to_have_count(4)
    assert not sweep(page, [(320, 454), (568, 270), (1280, 720)])
    page.click("#warm-up-next")
    expect(page.locator("#warm-up-text")).to_contain_text("Move the piece over the gap")
    for key in (*["ArrowRight"] * 3, "Space"):
        page.keyboard.press(key)
    expect(page.locator("#warm-up-text")).to_have_text("Solved!")
    page.keyboard.press("Enter")
    expect(page.locator("#warm-up-text")).to_contain_text("Turn the piece upright")
    for friend in friends:
        friend.ask("ready")
    expect(page.locator("#warm-up")).to_be_hidden()
    friend.until("room", phase="playing")
    assert send(page, "tetris", *keys(0))["pieces"] == 0
    send(page, "tetris", *keys(32) * 30)
    expect(page.locator("#open-warm-up")).to_be_visible()
    plug(page, 0)
    push(page, 0, X)
    expect(page.locator("#warm-up .ghost")).to_have_count(4)


def test_a_latecomer_warms_up_by_touch(visit, quick):
    players = [quick.connect("2048", new_token()) for _ in range(2)]
    code = players[0].ask("host")["code"]
    players[1].ask("join", room=code)
    for each in players:
        each.ask("ready")
    each.until("room", phase="playing")
    page = visit(f"/r/{code}", PHONE, on=quick)
    page.tap("#open-warm-up")
    expect(page.locator("#warm-up .box[data-tile]")).to_have_count(2)
    for way in ((-60, 0), (0, 60), (60, 0), (0, -60)):
        Fingers(page).swipe("#warm-up .boxes", *way)
    eventually(
        lambda: sum(int(e or 0) for e in page.locator("#warm-up .box").all_text_contents()) > 8
    )


def test_whoever_leaves_a_race_is_said_to_have_left_on_every_screen(visit, quick):
    page = host(visit, quick, "2048")
    code = page.inner_text("#room-code")
    screen = visit(f"/watch/{code}", on=quick)
    stayer, mia = (quick.connect("2048", new_token()) for _ in range(2))
    mia.ask("name", name="Mia")
    for each in (stayer, mia):
        each.ask("join", room=code)
    page.click("#ready")
    for each in (stayer, mia):
        each.ask("ready")
    expect(screen.locator("#watching")).to_have_attribute("data-scene", "round")
    mia.ask("leave")
    expect(screen.locator("#feed")).to_have_text("Mia left the round.")
    expect(page.locator("#rivals .card-figure").last).to_have_text("left")
