"""Setting up a position as it is seen, under any rules, and following a live game from it."""

import pytest

from crownhead import Board, CrownheadError
from crownhead.app.analyse import AnalyseScreen
from crownhead.rules.ruleset import RULE_SETS

from .test_analyse import play, think_to, written
from .test_analyse_studies import Tab, address, another_tab, reloaded, run, studies, undo

RED_BELOW = ".d.d.d.d/d......./......../....D.../......../..l...../.......l/l.l....."
RED_BELOW_FEN = "W:W22,28,29,30:B1,2,3,4,5,K15"


@pytest.fixture
def screen():
    return AnalyseScreen(Tab())


@pytest.fixture
def editor(screen):
    screen.set_up()
    screen.clear()
    return screen


def paint(screen, piece, squares):
    screen.edit({str(square): piece for square in squares})


def fen(screen):
    return screen.view()["board"]["fen"]


def asked(screen):
    query = screen.view()["query"]
    return query and (query["kind"], query["side"], query["count"])


def test_a_position_entered_upside_down_gets_no_answer_until_one_tap_repairs_it(editor):
    paint(editor, "w", range(1, 7))
    paint(editor, "b", range(27, 33))
    editor.finish()
    run(editor.think())
    view = editor.view()
    assert asked(editor) == ("upside_down", "white", 0)
    assert (view["sketch"]["is_possible"], view["analysis"], view["outcome"]) == (False, None, None)
    assert "K" not in fen(editor)
    editor.invert()
    editor.finish()
    assert address(editor) == {
        "fen": "B:W27,28,29,30,31,32:B1,2,3,4,5,6",
        "size": "8",
        "side": "white",
    }


def test_a_copied_board_asks_whose_move_it_is_unless_that_is_the_users_or_was_said(editor):
    editor.seat("white")
    editor.edit({"22": "w", "10": "b"})
    assert not asked(editor)
    editor.finish()
    assert asked(editor) == ("turn", "black", 0)
    editor.follow("white")
    editor.set_turn("white")
    assert (asked(editor), fen(editor), editor.view()["sketch"]) == (None, "W:W22:B10", None)
    assert editor.view()["following"]
    editor.set_turn("black")
    assert not asked(editor)


def test_an_ending_copied_upside_down_can_still_be_repaired_after_done(editor):
    editor.edit({"14": "w", "19": "b"})
    editor.finish()
    editor.set_up()
    assert editor.view()["sketch"]["keeps_places"]
    editor.finish()
    play(editor, "19-23")
    editor.set_up()
    assert not editor.view()["sketch"]["keeps_places"]


def test_a_man_on_its_far_row_is_crowned_only_when_the_user_says_so(editor):
    editor.edit({"1": "w", "2": "b"})
    assert (asked(editor), fen(editor)) == (("uncrowned", "white", 1), "B:W1:B2")
    editor.crown()
    assert (asked(editor), address(editor)["fen"]) == (None, "B:WK1:B2")


def test_the_likelier_repair_of_an_uncrowned_man_comes_first(editor):
    editor.edit({"30": "b", "1": "b", "6": "b", "27": "w"})
    assert editor.view()["query"]["answers"] == ["crown", "invert"]
    editor.edit({"1": None, "6": None, "27": "w", "14": "w"})
    assert editor.view()["query"]["answers"] == ["invert", "crown"]


def test_going_back_leaves_an_unfinished_set_up_and_offers_it_again(screen):
    before = address(screen)
    screen.set_up()
    paint(screen, "b", [16])
    run(screen.open(before))
    assert (address(screen), screen.view()["sketch"]) == (before, None)
    undo(screen)
    assert asked(screen) == ("crowded", "black", 1)


def test_a_thirteenth_piece_may_stand_while_another_is_taken_away(screen):
    screen.set_up()
    paint(screen, "b", [16])
    assert asked(screen) == ("crowded", "black", 1)
    paint(screen, None, [12])
    assert (asked(screen), len(screen.game.board.pieces())) == (None, 24)


def test_an_edit_of_the_larger_board_that_a_change_of_size_overtook_is_dropped(screen):
    screen.set_rules("english", 10)
    screen.set_up()
    screen.set_rules("english", 8)
    screen.edit({"4": None, "34": "b"})
    screen.correct(33)
    assert screen.view()["board"]["pieces"] == Board().pieces()


def test_a_fen_that_looks_upside_down_is_queried_until_it_is_confirmed(screen):
    screen.load("W:W5-8:B25-28", 8)
    assert (asked(screen), screen.view()["sketch"]) == (("upside_down", "white", 0), None)
    screen.confirm_upright()
    assert not asked(screen)
    run(screen.open({"fen": "W:W5-7:B25-28"}))
    assert asked(screen)


def test_an_unfinished_set_up_outlasts_a_reload_a_clear_and_a_visit_elsewhere(editor):
    editor.seat(mirrored=True)
    paint(editor, "w", [1, 9])
    before = editor.view()
    assert reloaded(editor).view() == before
    editor.clear()
    undo(editor)
    run(editor.open({}))
    assert editor.view() == before


def test_clear_keeps_the_side_to_move_and_the_side_at_the_bottom(screen):
    run(screen.open({"edit": "1", "side": "white"}))
    assert not screen.view()["sketch"]["keeps_places"]
    screen.set_turn("white")
    screen.clear()
    assert address(screen) == {"fen": "W:W:B", "size": "8", "side": "white", "edit": "1"}
    assert screen.view()["sketch"]["keeps_places"]


def test_a_link_and_a_diagram_show_the_board_as_the_user_has_it(screen):
    usual = screen.diagram("classic")
    screen.seat("white", mirrored=True, light=True)
    friend = another_tab(screen, screen.link())
    assert friend.view()["seating"] == {"bottom": "white", "mirrored": True, "light": True}
    assert friend.diagram("classic") == screen.diagram("classic") != usual
    run(friend.open({"rules": "russian"}))
    assert friend.view()["seating"] == {"bottom": "white", "mirrored": False, "light": False}


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("bottom", ["white", "black"])
def test_rows_give_one_position_however_the_board_lies(screen, bottom, mirrored):
    rows = RED_BELOW[:: 1 if bottom == "white" else -1].split("/")
    screen.copy_board("/".join(row[:: -1 if mirrored else 1] for row in rows))
    assert fen(screen) == bottom[0].upper() + RED_BELOW_FEN[1:]
    assert screen.view()["seating"] == {"bottom": bottom, "mirrored": mirrored, "light": False}


@pytest.mark.parametrize("way", [1, -1])
def test_a_picture_taken_from_the_side_is_turned_in_one_tap(screen, way):
    rows = zip(*RED_BELOW[::way].split("/")[::-1], strict=True)
    screen.copy_board("/".join(map("".join, rows)))
    assert asked(screen)[0] == "sideways"
    screen.turn_upright()
    assert (asked(screen), fen(screen)[1:]) == (None, RED_BELOW_FEN[1:])
    assert not screen.view()["seating"]["mirrored"]


def test_a_doubtful_square_is_ringed_and_one_tap_corrects_it(screen):
    screen.copy_board(RED_BELOW, [(3, 4, "d"), (5, 2, ".")], colours="tournament")
    assert [ring["path"] for ring in screen.view()["board"]["arrows"]] == [(15,), (22,)]
    for square in 15, 22, 16, 16:
        screen.correct(square)
    screen.finish()
    assert (fen(screen), screen.view()["red_first"]) == ("W:W16,28,29,30:B1,2,3,4,5,15", True)


def test_a_pictures_colours_last_as_long_as_its_game(screen):
    screen.copy_board(RED_BELOW, colours="shades")
    screen.finish()
    screen.set_rules("casual", 8)
    play(screen, "22-17")
    screen = reloaded(screen)
    assert screen.view()["colours"] == "shades"
    assert screen.diagram("shades") == screen.diagram("plain")
    screen.start_afresh()
    assert screen.view()["colours"] is None
    undo(screen)
    assert screen.view()["colours"] == "shades"


def test_unchecked_squares_are_queried_after_done_until_corrected_or_confirmed(screen):
    screen.copy_board(RED_BELOW, [(3, 4, "d"), (5, 2, ".")])
    assert not asked(screen)
    screen = reloaded(screen)
    screen.finish()
    assert asked(screen) == ("doubts", "white", 2)
    screen.set_up()
    assert len(screen.view()["board"]["arrows"]) == 2
    screen.correct(15)
    screen.finish()
    assert asked(reloaded(screen)) == ("doubts", "white", 1)
    screen.confirm_squares()
    assert (asked(screen), asked(reloaded(screen)), screen.view()["sketch"]) == (None, None, None)


def test_a_reload_keeps_the_open_questions_and_the_answers_given(editor):
    editor.seat("white")
    editor.edit({"22": "w", "10": "b"})
    editor.finish()
    assert asked(reloaded(editor)) == ("turn", "black", 0)
    editor.set_turn("black")
    assert not asked(reloaded(editor))
    editor.load("W:W5-8:B25-28", 8)
    assert asked(reloaded(editor))[0] == "upside_down"
    editor.confirm_upright()
    assert not asked(reloaded(editor))
    editor.copy_board("/".join(map("".join, zip(*RED_BELOW.split("/")[::-1], strict=True))))
    editor.finish()
    assert asked(reloaded(editor))[0] == "sideways"


def test_a_position_is_solved_once_every_move_is_proved(screen, monkeypatch):
    assert not think_to(screen, monkeypatch, 3)["is_solved"]
    screen.load("W:W18:B14", 8)
    assert think_to(screen, monkeypatch, 3)["is_solved"]


def test_rows_of_the_large_board_are_taken_for_international(screen):
    screen.copy_board("/".join([".d........", *["." * 10] * 8, "l........."]))
    assert (address(screen)["rules"], fen(screen)) == ("international", "W:W46:B1")


@pytest.mark.parametrize(
    ("text", "rules", "fault", "likelier"),
    [
        ("B:W21-32:B1-12", ("english", 10), None, [("english", 8)]),
        ("W:W5:B4", ("international", 10), "uncrowned_man", [("english", 8)]),
        (
            "W:W31-50:B1-20",
            ("casual", 8),
            "square_needs_10",
            [("international", 10), ("casual", 10)],
        ),
        ("W:Wa1:Bb8", ("english", 8), "fen_piece", [("brazilian", 8), ("russian", 8)]),
        ("W:Wa1:Bb8", ("russian", 8), None, []),
        ("W:W31-50:B1-20", ("international", 10), None, []),
        ("W:W18:B18", ("english", 8), "square_twice", []),
    ],
)
def test_a_fen_for_another_board_is_noticed(screen, text, rules, fault, likelier):
    report = screen.load(text, rules[1], rules[0])
    assert (report["fault"] or {}).get("code") == fault
    assert [(each["name"], each["size"]) for each in report["likelier"]] == likelier


def test_a_game_in_place_of_a_fen_is_noticed(screen):
    texts = '[Event "Cup"] 11-15', "1. c3-d4 f6-e5", '[FEN "W:W1:B1"]', "W:W1.2-3:B4"
    assert [screen.load(text, 8)["is_game"] for text in texts] == [True, True, False, False]
    assert screen.load("11-15 23-19", 8)["is_game"]


@pytest.mark.parametrize(
    "text",
    [
        "11-15, 23-19",
        "11-15; 23-19",
        "11 - 15 23 - 19",
        "11\u201315 23\u201319",
        "1. 11\u201315 23\u201319",
        "\uff11\uff11\uff0d\uff11\uff15\u3001\uff12\uff13\uff0d\uff11\uff19",
    ],
)
def test_moves_are_noticed_as_books_and_keyboards_write_them(screen, text):
    assert screen.load(text, 8)["is_game"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Black: 1, 2, 3, K14. White: 21, 22, 30. White to move", "W:W21,22,30:B1,2,3,K14"),
        ("Red to play.\nWhite 21 22\nRed 1-3", "B:W21,22:B1,2,3"),
        ("Red: 21; Black: K1; Red to move.", "W:W21:BK1"),
        ("White: 21. Black: 1.", "B:W21:B1"),
        ("White: 21. Black: 1. Red to move", "B:W21:B1"),
        ("Black: 1. White: 21. White to play and win.", "W:W21:B1"),
        (
            "Black men on 12, king on 28; White kings on 19 and 23. White to move",
            "W:WK19,K23:B12,K28",
        ),
        ("Black: 5, 12 and a king on 28. White: Kings: 1, 2. Men: 30", "B:WK1,K2,30:B5,12,K28"),
        ("Black: K 5, 1 - 3. White: 21", "B:W21:B1,2,3,K5"),
    ],
)
def test_a_position_in_words_is_loaded(screen, text, expected):
    assert (screen.load(text, 8)["fault"], fen(screen)) == (None, expected)


@pytest.mark.parametrize("pieces", ["2 kings on 5, 6", "28 king, 12", "king 5, 6", "5, kings"])
def test_words_that_leave_the_kings_in_doubt_are_refused(screen, pieces):
    assert screen.load(f"Black: {pieces}. White: 21", 8)["fault"]["code"] == "position_in_words"


def test_a_position_in_japanese_is_answered_with_an_example(screen):
    assert screen.load("黒: 6, 10。赤: 23。黒番", 8)["fault"]["code"] == "position_in_words"


def test_words_that_cannot_be_read_are_answered_with_an_example(screen):
    texts = "Black has men on 1 and 2, white a king on 30", "I am Red", "Black: 1. White: 1", "W:Wx"
    codes = [screen.load(text, 8)["fault"]["code"] for text in texts]
    assert codes == ["position_in_words", "position_in_words", "square_twice", "fen_piece"]


@pytest.mark.parametrize("rules", RULE_SETS, ids=repr)
def test_every_rule_set_is_played_answered_saved_and_linked(screen, monkeypatch, rules):
    screen.set_rules(rules.name, rules.size)
    assert screen.game.board == Board(rules=rules)
    assert screen.view()["seating"]["bottom"] == rules.first_mover
    line = think_to(screen, monkeypatch, 3)["lines"][0]["pv"][:2]
    screen.move(f"1. {' '.join(line)}", fen(screen))
    screen.comment("mine")
    for heir in reloaded(screen), another_tab(screen, screen.link()):
        assert (heir.game.board.rules, written(heir)) == (rules, " ".join(line))
    screen.explore(True)
    assert screen.view()["explorer"]["has_book"] is (rules == RULE_SETS[0])
    assert screen.view()["tree"]["start"] is None


def test_other_rules_keep_the_game_if_they_allow_it_and_else_the_position(screen):
    play(screen, "11-15 22-18")
    screen.comment("mine")
    screen.set_rules("casual", 8)
    play(screen, "9-13")
    assert written(screen) == "11-15 22-18 9-13"
    assert sorted(game.board.rules.name for game in studies(screen)) == ["casual", "english"]
    position = screen.game.board.position
    for name in "english", "russian":
        screen.set_rules(name, 8)
        assert (screen.game.board.position, written(screen)) == (position, "")
    undo(screen)
    assert (written(screen), address(screen)["rules"]) == ("11-15 22-18 9-13", "casual")


def test_the_rules_preferred_elsewhere_replace_only_the_untouched_start(screen):
    screen.prefer_rules("russian", 8)
    play(screen, "c3-d4")
    screen.prefer_rules("english", 8)
    assert written(screen) == "c3-d4"


@pytest.mark.parametrize("finished", ["B:W:B22", "W:W:B22", "W:W5:B1"])
def test_a_finished_position_is_not_searched_or_played_from(screen, finished):
    screen.load(finished, 8)
    view = screen.view()
    assert (view["outcome"]["winner"], view["searching"]) == ("black", False)
    assert not view["board"]["moves"]
    with pytest.raises(CrownheadError, match="game is over"):
        screen.playable()


def test_a_live_game_goes_on_when_its_jumps_turn_out_to_be_optional(screen):
    screen.follow("white")
    play(screen, "11-15 22-18")
    screen.set_rules("casual", 8)
    assert screen.view()["following"]["awaits_reply"]


def test_in_a_live_game_the_user_enters_only_the_replies(screen, monkeypatch):
    screen.follow("white")
    think_to(screen, monkeypatch, 3)
    assert (written(screen), screen.view()["seating"]["bottom"]) == ("", "white")
    play(screen, "11-15")
    screen = reloaded(screen)
    think_to(screen, monkeypatch, 3)
    following = screen.view()["following"]
    assert screen.game.node.ply == 2
    assert following["awaits_reply"]
    assert following["reason"].keys() == {"en", "ja"}

    advised = written(screen).split()[1]
    other = "21-17" if advised != "21-17" else "24-20"
    play(screen, "<")
    think_to(screen, monkeypatch, 3)
    play(screen, other)
    assert written(screen) == f"11-15 {other} ( {advised} )"
    assert screen.view()["following"]["reason"] is None
    screen.clear()
    assert screen.view()["following"] is None
