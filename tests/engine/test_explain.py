import pytest

from crownhead import Board
from crownhead.engine import Analysis, Line
from crownhead.engine.explain import explain_best, explain_mistake, explain_unblamed
from crownhead.engine.tactics import Story

SHOT = "11-15 23-18 14x23 26x19x10 4-8"


def line(board, moves, verdict=None, score=0):
    pv = []
    for text in moves.split():
        pv.append(board.parse_move(text))
        board = board.play(text)
    return Line(pv[0], score, tuple(pv), verdict)


def mistake(fen, played, best, verdicts=(None, None)):
    board = Board.from_fen(fen)
    lines = line(board, played, verdicts[0], -60), line(board, best, verdicts[1])
    return explain_mistake(board, *lines)


def test_an_unblamed_move_that_hangs_a_man_says_so_though_a_shot_then_evens_the_count():
    board, shot = (
        Board.from_fen("B:WK4,13,19,20,23,25,26,27,30:B5,6,7,11,12,14,16"),
        "14-18 23x14 16x23x32",
    )
    why = explain_unblamed(board, line(board, f"6-9 13x6 {shot} 6-2"), line(board, f"{shot} 4-8"))
    assert str(why) == "6-9 gives up a piece at once, to 13x6. The engine prefers 14-18."


def test_a_shot_is_named_counted_and_shown_to_its_end():
    why = mistake("B:W23,26,27,29,30,32:B4,11,14", SHOT, "4-8 29-25")
    assert str(why) == "11-15 allows 23-18, a two-for-one shot. 4-8 was better."
    assert why.text("ja").startswith("11-15 は、23-18 から1個捨てて2個取る")
    assert [str(move) for move in why.moves] == SHOT.split()[:4]


@pytest.mark.parametrize(
    ("fen", "played", "best", "sentence"),
    [
        ("B:W22:B4,14", "14-18 22x15 4-8", "4-8", "14-18 loses a piece to 22x15."),
        (
            "B:W9,32:B1,4",
            "1-5 9-6 4-8 6-2",
            "4-8 9-5 8-11 32-28 11-15 28-24",
            "1-5 lets a man through to crown on 2.",
        ),
        (
            "W:W23,26,27,29,30,32:B4,14,15",
            "29-25 4-8",
            "23-18 14x23 26x19x10",
            "29-25 misses 23-18, a two-for-one shot.",
        ),
        (
            "B:W29:B4,27",
            "4-8 29-25 8-11",
            "27-31",
            "4-8 misses 27-31, which leads to a crowning on 31",
        ),
    ],
)
def test_a_mistake_is_explained_by_what_its_line_shows(fen, played, best, sentence):
    assert str(mistake(fen, played, best)).startswith(sentence)


def test_a_capture_that_both_moves_make_is_not_missed():
    fen = "B:W10,21,22,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,19"
    why = mistake(fen, "7x14 27-24 19-23 26x19 8-11", "6x15 27-24 5-9")
    assert str(why) == (
        "7x14 does not keep what it wins: it loses a piece after 27-24 19-23 26x19. "
        "6x15 was better."
    )
    assert [str(move) for move in why.moves] == ["7x14", "27-24", "19-23", "26x19"]
    assert mistake(fen, "7x14 27-24 8-11", "6x15 27-24 5-9").reasons[0].code == "weakens"


def test_a_smaller_capture_is_not_said_to_miss_all_of_a_larger_one():
    why = mistake("B:W14,15,22,29:B10", "10x19 29-25", "10x17x26 29-25")
    assert str(why) == "10x19 gains less than 10x17x26, which wins two pieces."


def test_a_best_move_that_gives_up_a_man_for_a_while_says_so():
    fen = "W:W25,27,28,30,32,33,34,35,37,38:B12,13,14,16,18,19,21,23,24,26"
    board = Board.from_fen(fen, rules="international")
    best = line(board, "25-20 14x25 28-22 12-17 22x11 16x7 27x16 18-22")
    why = explain_best(Analysis(board, 1, 1, 0, (best,)))
    assert str(why).startswith("It gives up a piece at once, but wins the material back. There")


def test_a_sacrifice_that_wins_is_named_and_its_whole_line_is_shown():
    board = Board.from_fen("B:W18,32:B1,10")
    best = line(board, "10-15 18x11 1-6 32-27", "win")
    why = explain_best(Analysis(board, 1, 1, 0, (best,)))
    assert str(why) == "It gives up a piece at once. It wins by force."
    assert why.moves == best.pv


@pytest.mark.parametrize(
    ("fen", "played", "best"),
    [
        ("B:W22,29:B4,6,10,14", "14-18 22x15 10x19", "4-8"),
        ("B:W22,29:B4,6,10,14", "14-18 22x15", "4-8"),
        ("B:W22,23:B14,15", "14-18 23x14", "15-18 22x15"),
        ("B:W6,32:B4,12", "4-8 6-1", "12-16 6-1 4-8 32-28"),
    ],
    ids=["taken back", "line ends mid-exchange", "best loses it too", "best allows it too"],
)
def test_nothing_is_claimed_that_the_lines_do_not_bear_out(fen, played, best):
    assert mistake(fen, played, best).reasons[0].code == "weakens"


@pytest.mark.parametrize(
    ("verdicts", "sentence"),
    [
        (("draw", "win"), "turns a proved win into a draw"),
        (("loss", "win"), "turns a proved win into a loss"),
        (("loss", "draw"), "turns a proved draw into a loss"),
        (("loss", None), "loses by force"),
        ((None, "win"), "misses a forced win that starts with 1-6"),
        (("draw", None), "lowers the chances"),
    ],
)
def test_only_a_verdict_is_called_proved(verdicts, sentence):
    assert str(mistake("B:WK32:BK1", "1-5", "1-6", verdicts)).startswith(f"1-5 {sentence}")


@pytest.mark.parametrize(
    ("fen", "lines", "sentence"),
    [
        ("B:W17:B14", ["14x21"], "It leaves the opponent no pieces, and wins the game."),
        (
            "W:W23,26,27,30,32:B4,14,15",
            ["23-18 14x23 26x19x10"],
            "It gives up a piece to take two.",
        ),
        ("B:W18,29:B4,14", ["14x23"], "Capturing is compulsory, and this is the only capture."),
        ("B:W18,29:B14,15", ["14x23"], "It takes a piece."),
        ("B:W29:B27", ["27-31"], "It makes a king."),
        ("B:W22,29:B6,10,14", ["14-18 22x15 10x19"], "It makes an even exchange, one for one."),
        ("B:W18,23:B4,14", ["14-17"], "It stops the threat of 18x9."),
        ("B:W22,26:B13,K29", ["29-25", "13-17 22x13"], "Every other move loses material."),
        ("B:W22,26:B13,K29", ["29-25"], "There is no quick gain, but it leaves the best position."),
    ],
)
def test_the_best_move_is_explained_from_its_line(fen, lines, sentence):
    board = Board.from_fen(fen)
    analysis = Analysis(board, 1, 1, 0, tuple(line(board, moves) for moves in lines))
    assert str(explain_best(analysis)).startswith(sentence)


def test_a_move_is_the_only_one_just_when_every_other_is_proved_worse():
    board = Board.from_fen("B:WK32:BK1")
    best = line(board, "1-6", "draw")

    def code(*others):
        return explain_best(Analysis(board, 1, 1, 0, (best, *others))).reasons[0].code

    assert code(line(board, "1-5", "loss")) == "only_draw"
    assert code(line(board, "1-5")) == code() == "draws"


@pytest.mark.parametrize(
    ("rules", "fen", "moves", "sentence"),
    [
        ("casual", "B:W18,29:B4,14", "14x23", "It takes a piece."),
        ("casual", "W:W23,26,27,30,32:B4,14,15", "23-18 14x23 26x19x10", "It leads to the gain of"),
        ("brazilian", "W:Wc3:Bb4,d4,f6", "c3xe5xg7", "The capture that takes the most pieces is"),
        ("russian", "W:Wc3:Bb4,Kd4,f6,h8,b8", "c3xa5", "It takes a piece."),
        ("russian", "W:Wc3:Bb4,Kd4,f6,b8", "c3xe5xg7", "It takes a king and a man."),
        ("russian", "W:Wc3,g1,h2:BKb8,a7", "h2-g3 b8xh2 g1-f2", "It costs a piece, but no other"),
    ],
)
def test_the_reason_follows_the_rules(rules, fen, moves, sentence):
    board = Board.from_fen(fen, rules=rules)
    assert str(explain_best(Analysis(board, 1, 1, 0, (line(board, moves),)))).startswith(sentence)


@pytest.mark.parametrize(
    ("score", "sentence"),
    [
        (4, "The opponent can give up a piece later, and not be much worse."),
        (90, "It leads to the gain of a piece."),
    ],
)
def test_a_gambit_by_the_opponent_is_not_told_as_a_gain(score, sentence):
    board = Board().play("11-15").play("23-19")
    best = line(board, "8-11 22-17 9-13 17-14 10x17 19x10 7x14 25-22", score=score)
    assert str(explain_best(Analysis(board, 1, 1, 0, (best,)))) == sentence


def test_a_flying_king_for_a_man_is_a_loss():
    board = Board.from_fen("W:WKa1,h2:Bd4,g7,h8", rules="russian")
    why = explain_mistake(board, line(board, "a1xf6 g7xe5"), line(board, "a1xe5"))
    assert str(why).startswith("a1xf6 costs a king for a man after g7xe5.")


def test_a_man_that_crowns_in_passing_is_said_to_crown_on_the_far_row():
    board = Board.from_fen("W:Wb6:Bc7,f6,h8", rules="russian")
    story = Story(board, line(board, "b6xd8xh4").pv)
    assert board.rules.square_name(story.crowning_square(1)) == "d8"


@pytest.mark.parametrize(("plies", "shown"), [(1, 4), (2, 4), (3, 4), (4, 4), (5, 5)])
def test_a_line_is_never_cut_in_the_middle_of_a_shot(plies, shown):
    board = Board.from_fen("B:W23,26,27,29,30,32:B4,11,14")
    assert len(Story(board, line(board, SHOT).pv).excerpt(plies)) == shown


def test_a_line_that_ends_in_the_middle_of_a_shot_stops_before_it():
    board = Board.from_fen("B:W23,26,27,29,30,32:B4,11,14")
    assert len(Story(board, line(board, "11-15 23-18 14x23").pv).excerpt()) == 1
