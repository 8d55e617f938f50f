"""What the hall says is waiting, read as its player would."""

import re
from html import unescape

from games.core.keys import ENTER, LEFT, SPACE, UP
from games.play.learning.learner import DAY_S
from tests.support.chance import new_token
from tests.support.duels import attempt


class Person:
    def __init__(self, web, name):
        self.web, self.token = web, new_token()
        self.tetris = web.connect("tetris", self.token)
        self.tetris.say("name", name=name)
        self.handle = self.get("/api/me").json()["handle"]

    def get(self, path):
        return self.web.request(path, token=self.token)

    def things(self):
        """Each one's words, and its link."""
        found = re.findall(
            r'href="([^"]*)" data-thing="\w+">(.*?)</a>', self.get("/").body.decode(), re.S
        )
        return {unescape(re.sub("<.*?>", "", text)).strip(): unescape(href) for href, text in found}

    def duel(self, other, drops):
        self.tetris.say("duel", player=other.handle)
        return attempt(self.tetris, drops)["id"]

    def news(self):
        self.web.world.hall.save()
        return self.web.request("/api/knock?here", "POST", self.token).json()["duel"]


def test_a_newcomer_has_the_slogan_and_nothing_waits(web):
    assert b"Play alone, or fill the hall." in web.request("/", token=new_token()).body
    assert Person(web, "Ann").things() == {}


def test_the_most_pressing_three_come_first_and_each_goes_once_it_is_done(web):
    ann, bob, cy = (Person(web, name) for name in ("Ann", "Bob", "Cy"))
    ann.tetris.say("new", mode="marathon")
    replay = ann.tetris.finish(LEFT, SPACE, UP, SPACE)["replay"]
    while ann.get(f"/api/replays/{replay}/review").status == 202:
        web.world.think()
    web.world.wait(1000 * DAY_S)
    ann.tetris.say("new", mode="zen")
    ann.tetris.press(SPACE)
    lost = ann.duel(bob, 1)
    assert (bob.news()["id"], ann.news()) == (lost, None)
    bob.duel(ann, 2)
    assert (bob.news(), ann.news()["is_verdict"]) == (None, True)
    waiting = cy.duel(ann, 1)
    assert [*ann.things().items()][:2] == [
        ("Your turn against Cy · Tetris", f"/tetris?duel={waiting}"),
        ("Bob beat you · Tetris", f"/duel/{lost}"),
    ]
    assert [each.split(":")[0] for each in ann.things()][2:] == ["Continue"]
    assert ann.get(f"/duel/{lost}").body.count(b'aria-label="Watch replay"') == 2
    web.request(f"/api/duels/{waiting}/decline", "POST", ann.token)
    kinds = [each.split(":")[0] for each in ann.things()]
    assert kinds == ["Continue", "Your mistakes to try again", "Today’s two-minute game"]


def test_the_month_names_whom_they_could_pass(web):
    ann, bob, cy = (Person(web, name) for name in ("Ann", "Bob", "Cy"))
    for first, second in ((ann, bob), (ann, cy)):
        first.duel(second, 2)
        second.duel(first, 1)
    assert "Place 2 this month. Points to pass Ann: 3" in cy.things()
    cy.tetris.say("open", mode="daily")
    cy.tetris.press(ENTER, SPACE)
    cy.tetris.say("new", start=False)
    assert [*cy.things()] == ["Place 1 this month"]
    assert "Place 3 this month. Points to pass Ann: 3" in bob.things()


def test_a_name_stays_text_on_every_page_of_a_duel(web):
    ann, bob = Person(web, "<img src=x>"), Person(web, "Bob")
    duel = ann.duel(bob, 1)
    for _ in range(2):
        for path in ("/", "/duels", f"/duel/{duel}", f"/player/{ann.handle}", "/me"):
            reply = bob.get(path)
            assert (reply.status, b"<img src=x>" in reply.body) == (200, False)
        bob.duel(ann, 1)


def test_an_added_person_can_duel_the_first_who_has_done_nothing_yet(web):
    token = new_token()
    web.request("/api/name?local=1", "PUT", token, body="Mia")
    assert b"against=" in web.request("/duels?local=1", token=token).body


def test_a_large_round_names_three_of_its_other_players(web):
    ann = Person(web, "Ann")
    ann.tetris.say("host")
    for _ in range(20):
        ann.tetris.say("bot", level=1)
    ann.tetris.say("ready")
    web.world.wait(3100)
    ann.tetris.say("leave")
    web.world.wait(120_000)
    (others,) = re.findall(r'class="others">(.*?)</span>', ann.get("/me").body.decode())
    assert re.sub("<.*?>", "", others) == "With CPU 1, CPU 1 (2), CPU 1 (3) +17"
