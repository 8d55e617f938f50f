"""A fumen's pages, and playing one as a task."""

import json
from random import Random
from urllib.parse import quote

import pytest

from games.core.keys import END, ENTER, HOLD, HOME, LEFT, SPACE, UP
from games.store.exercises import TASKS_KEPT
from games.tetris.fumen.comment import Comment
from games.tetris.fumen.reader import read, without_sky
from games.tetris.fumen.writer import write
from games.tetris.notation import NOTATION
from games.tetris.well import uncolored
from tests.support.exercises import FIVE_PAGES, by_hints, drawn, hint_for
from tests.support.matches import best_keys, start


def pieces(snapshot):
    dealt = [snapshot["hold"], snapshot["piece"], *snapshot["next"]]
    return "".join(each["kind"] for each in dealt if each) + snapshot.get("later", "")


def post(web, route, **body):
    return web.request(f"/api/{route}/tetris", "POST", body=json.dumps(body))


def whole_game(count):
    match = start("tetris/zen", "long")
    match.press(0, ENTER)

    def steps():
        for _ in range(count):
            for key in best_keys(match.games[0]):
                match.press(0, key)
            yield

    return NOTATION.write_game(match.games[0], steps(), lambda: None)


class TestReading:
    def test_each_page_is_as_the_reference_has_it(self):
        pages = read(FIVE_PAGES).pages
        assert [each.stack for each in pages[1:]] == [
            ["LL........", "##SSIIII.."],
            ["LL......OO", "####.#####"],
            ["LL......OO", "####.#####"],
            ["....S.....", "...SS.....", "...S......", "OO......LL", "#####.####"],
        ]
        assert [each.comment.words for each in pages[:2]] == ["先 <b>I</b> 😀 é"] * 2
        assert (pages[3].comment, pages[4].comment) == (
            ("then spin", "S", "TZJ"),
            ("then spin", "T", "ZJ"),
        )

    @pytest.mark.parametrize(
        ("text", "meaning"),
        [
            ("#Q=[](T)IO is best", ("is best", "", "TIO")),
            ("#Q=[s](t)io", ("", "S", "TIO")),
            ("#Q=[](T)IO LJ;Try it", ("Try it", "", "TIOLJ")),
            ("#Q=[](T)IO Spin", ("Spin", "", "TIO")),
            ("#Q=[](T)IO全消", ("全消", "", "TIO")),
            ("#Q=what", ("#Q=what", "", "")),
        ],
    )
    def test_a_quiz_may_end_in_words(self, text, meaning):
        assert Comment.of(text) == meaning

    def test_a_field_may_run_one_cell_over(self):
        assert read("v115@bhA8TeAgH").pages[0].stack == read("v115@bhA8SeAgH").pages[0].stack != []

    def test_a_text_that_breaks_off_has_its_whole_pages_and_says_so(self, web):
        page = post(web, "positions", text=FIVE_PAGES[:-20], page=2).json()["page"]
        assert (page["count"], page["breaks_off"]) == (2, True)

    def test_a_page_is_a_practice_field_and_part_of_a_link(self, web):
        dealt = web.world.connect("tetris").say("position", fumen=FIVE_PAGES, page=3)
        assert (dealt["board"][-2:], pieces(dealt)[:4]) == (["##......##", "####.#####"], "STZJ")
        link = f"/position/tetris?fumen={quote(FIVE_PAGES)}&page="
        assert b"LL......OO" in web.request(f"{link}3").body
        assert [web.request(link + each).status for each in ("0", "6", "x")] == [400] * 3

    def test_a_long_queue_is_kept_whole(self, world):
        queue = "".join(Random(1).choices("IJLOSTZ", k=1200))
        ann = world.connect("tetris")
        ann.say("position", fumen=drawn(comment=f"#Q=[]({queue[0]}){queue[1:]}"))
        assert pieces(ann.press(SPACE, SPACE)) == queue[2:]

    def test_a_paste_that_is_too_long_is_called_that(self, server):
        assert post(server, "positions", text=FIVE_PAGES.ljust(10_000)).status == 200
        reply = post(server, "positions", text=FIVE_PAGES.ljust(10_001, "长"))
        assert (reply.status, reply.json()["code"]) == (400, "paste_too_long")


class TestPlaying:
    def test_grey_is_the_stack_and_the_outline_moves_as_rows_clear(self, world):
        ann = world.connect("tetris")
        # The J's cells lie apart, since the row between them has to clear first.
        dealt = ann.say("exercise", fumen=drawn("..JJJ.....", "##IIII####", "####J#####"))
        assert (dealt["board"][-3:], sorted(pieces(dealt))) == (
            ["..........", "##....####", "####.#####"],
            ["I", "J"],
        )
        after = ann.press(*hint_for(world, ann)["keys"])
        assert after["exercise"]["outline"] == ["..JJJ.....", "....J....."]
        assert by_hints(world, ann)["verdict"] == "solved"

    def test_any_way_to_the_same_cells_counts_and_no_other(self, world):
        ann = world.connect("tetris")
        text = drawn("OOII......", "OOII......", comment="#Q=[](O)O")
        ann.say("exercise", fumen=text)
        assert ann.press(END, SPACE)["exercise"]["failure"] == "outside"
        assert pieces(ann.press(ENTER)) == "OO"
        assert ann.press(HOME, SPACE, LEFT, LEFT, SPACE)["exercise"]["verdict"] == "solved"

    def test_it_has_the_given_queue_until_other_orders_are_asked_for(self, world):
        ann = world.connect("tetris")
        text = drawn("L.........", "L.......OO", "LLIIII..OO", comment="#Q=[T](O)ILSZ")
        assert pieces(ann.say("exercise", fumen=text)) == "TOIL"
        ann.say("exercise", id=by_hints(world, ann)["shuffled"])
        orders = set()
        for _ in range(12):
            assert by_hints(world, ann)["verdict"] == "solved"
            orders.add(pieces(ann.press(ENTER)))
        assert len(orders) > 3

    def test_a_queue_that_cannot_build_it_gives_way_to_one_that_can(self, world):
        ann = world.connect("tetris")
        assert pieces(ann.say("exercise", fumen=drawn("IIII......", comment="#Q=[S](Z)T"))) == "I"

    @pytest.mark.parametrize(("page", "count"), [(1, 21), (15, 21), (31, 10)])
    def test_the_pages_pieces_are_placed_on_what_came_before(self, world, page, count):
        text, ann = whole_game(40), world.connect("tetris")
        pages = read(text).pages
        dealt = ann.say("exercise", fumen=text, page=page)
        assert pieces(dealt) == "".join(each.piece.kind for each in pages[page - 1 :][:count])
        assert dealt["board"] == (["." * 10] * 20 + pages[page - 1].position.board)[-20:]
        assert by_hints(world, ann)["verdict"] == "solved"
        if page + count <= len(pages):
            after = uncolored(without_sky(ann.snapshot["board"]))
            assert after == pages[page + count - 1].position.board

    def test_an_empty_first_page_stands_for_the_next(self, world):
        text = write([([], None), (["IIII......"], None)])
        assert pieces(world.connect("tetris").say("exercise", fumen=text)) == "I"

    def test_its_pieces_end_where_garbage_rises(self, world):
        dealt = world.connect("tetris").say("exercise", fumen=FIVE_PAGES)
        assert dealt["exercise"]["outline"] == ["........OO", "....IIIIOO"]

    @pytest.mark.parametrize(
        ("fields", "code"),
        [
            ({"fumen": drawn("####......")}, "fumen_no_task"),
            ({"fumen": drawn("TTT.......")}, "fumen_not_pieces"),
            ({"fumen": drawn("IIII......", "..........", "#.........")}, "fumen_unbuildable"),
            ({"fumen": drawn("ZZ......OO", ".ZZ.....OO"), "page": 2}, "no_page"),
            ({"fumen": "v115@", "drill": "tki"}, "bad_message"),
            ({"id": "task:v115@!"}, "bad_fumen"),
        ],
    )
    def test_a_refusal_names_the_cause_and_costs_no_exercise(self, world, fields, code):
        ann = world.connect("tetris")
        ann.say("exercise", id="tetris-finesse-3")
        ann.press(UP)
        assert ann.say("exercise", **fields)["code"] == code
        assert ann.press(HOLD)["exercise"]["id"] == "tetris-finesse-3"

    def test_the_page_is_told_before_it_leaves_the_guide(self, web):
        refusal = post(web, "tasks", text=drawn("IIII......", "..........", "#........."))
        assert (refusal.status, refusal.json()["code"]) == (400, "fumen_unbuildable")
        task = post(web, "tasks", text=drawn("IIII......")).json()["exercise"]
        assert pieces(web.world.connect("tetris").say("exercise", id=task)) == "I"

    def test_2048_has_none(self, world):
        assert world.connect("2048").say("exercise", fumen=FIVE_PAGES)["code"] == "wrong_game"

    def test_only_the_newest_tasks_are_counted(self, world):
        ann = world.connect("tetris")
        ann.say("exercise", drill="finesse")
        ann.finish(SPACE)
        for number in range(TASKS_KEPT + 3):
            stack = f"{number:09b}.".replace("0", ".").replace("1", "#")
            ann.say("exercise", fumen=drawn("......IIII", "#########.", stack))
            ann.finish(SPACE)
            world.wait(1000)
        world.hall.save()
        assert world.count("exercise_results") == TASKS_KEPT + 1
