"""The moves and the notation of the rule sets other than English."""

import csv
import pickle
from pathlib import Path
from random import Random

import pytest

from crownhead import Board, CrownheadError, Game, Rules, Side
from crownhead.cli import main
from crownhead.cli.perft import perft
from crownhead.compiler.machine import Compiled, Interpreter
from crownhead.lab.positions import random_set_up
from crownhead.rules.ruleset import RULE_SETS

PERFT_TABLE = (Path(__file__).parents[1] / "data/perft-other-rules.tsv").read_text(encoding="utf-8")
PERFT = list(csv.DictReader(PERFT_TABLE.splitlines(), delimiter="\t"))


def board_of(row):
    return Board.from_fen(row["fen"], int(row["size"]), row["rules"])


def moves(rules, fen):
    return [str(move) for move in Board.from_fen(fen, rules=rules).legal_moves()]


def after(rules, fen, move):
    return Board.from_fen(fen, rules=rules).play(move).fen()


def refusal(action, *arguments, **keywords):
    with pytest.raises(CrownheadError) as raised:
        action(*arguments, **keywords)
    return raised.value


@pytest.mark.parametrize("row", PERFT, ids=lambda row: f"{row['rules']}-{row['count']}")
def test_the_compiled_move_tree_has_the_reference_size(row):
    assert perft(board_of(row), int(row["depth"])) == int(row["count"])


@pytest.mark.parametrize(
    "row", [row for row in PERFT if int(row["count"]) < 25_000], ids=lambda row: row["count"]
)
def test_the_boards_own_moves_give_the_reference_size(row):
    choices = Board.legal_moves if row["rules"] == "casual" else Board.distinct_moves

    def count(board, depth):
        return sum(count(board.play(move), depth - 1) for move in choices(board)) if depth else 1

    assert count(board_of(row), int(row["depth"])) == int(row["count"])


@pytest.mark.parametrize("rules", RULE_SETS, ids=repr)
def test_compiled_and_uncompiled_list_the_moves_of_the_board(rules):
    random, module = Random(2), rules.kernel("perft")
    compiled = Compiled(module.perft)
    for _ in range(300):
        board, lists = random_set_up(random, rules), []
        for machine in compiled, Interpreter():
            count = machine.call(module.perft, *board.position, 1, 0)
            lists.append(machine.read(module.MOVES, 0, count))
        assert lists[0] == lists[1]
        assert set(lists[0]) == {move.bits for move in board.legal_moves()}


@pytest.mark.parametrize("rules", RULE_SETS, ids=repr)
def test_moves_that_are_kept_from_other_positions_are_right_and_in_order(rules):
    random, generator = Random(4), rules.kernel("moves")
    for _ in range(150):
        board = random_set_up(random, rules)
        for _ in range(20):
            legal, room = board.legal_moves(), {}
            found = [room[at] for at in range(generator.add_moves(room, 0, *board.position))]
            assert {move.bits for move in legal} == set(found), board
            assert list(legal) == sorted(set(legal))
            board = board.play(random.choice(legal)) if legal else board


@pytest.mark.parametrize("name", ["international", "brazilian", "russian"])
def test_moves_and_their_results_agree_with_pydraughts(name):
    import draughts

    random, rules, jumps = Random(3), Rules.of(name), 0
    for _ in range(60):
        board = random_set_up(random, rules)
        theirs, reached = draughts.Board(name.replace("international", "standard"), board.fen()), []
        for move in theirs.legal_moves():
            theirs.push(move)
            reached.append(Board.from_fen(theirs.fen, rules=rules))
            theirs.pop()
        assert set(reached) == set(map(board.play, board.legal_moves())), board
        jumps += any(len(move.captures) > 1 for move in board.legal_moves())
    assert jumps > 10


def test_a_casual_player_may_decline_a_jump_but_must_finish_one():
    assert moves("casual", "B:W14,23:B9") == ["9-13", "9x18x27"]
    board = Board.from_fen("B:W14,23:B9", rules="casual")
    assert refusal(board.play, "9x18").code == "unfinished_jump"
    assert refusal(Board.from_fen("B:W13:B8,9", rules="casual").play, "9-5").code == "illegal_move"


def test_a_king_flies_until_it_is_blocked():
    assert moves("russian", "W:WKa1,e5:Bh8") == ["e5-d6", "e5-f6", "a1-d4", "a1-c3", "a1-b2"]


def test_a_man_that_takes_backward_onto_its_own_back_row_is_not_crowned():
    assert after("international", "W:W38:B1,43", "38x49") == "B:W49:B1"


def test_the_most_pieces_must_be_taken_except_in_russian():
    fen = "W:Wa3,h2:Bb4,d6,Kg3"
    assert moves("russian", fen) == ["a3xc5xe7", "h2xf4"]
    assert moves("brazilian", fen) == ["a3xc5xe7"]
    error = refusal(Board.from_fen(fen, rules="brazilian").play, "h2xf4")
    assert str(error) == "h2xf4 is not allowed while more can be taken: a3xc5xe7"


def test_the_turkish_stroke():
    # The man on d4 is taken first but stays on the board, so that e5 cannot be jumped from f6.
    fen = "W:WKg1:Bd4,c7,e7,e5"
    assert moves("brazilian", fen) == ["g1xb6xd8xf6", "g1xb6xd8xg5", "g1xb6xd8xh4"]
    assert after("russian", fen, "g1xf6") == "B:WKf6:Be5"


@pytest.mark.parametrize(
    ("rules", "fen", "move", "result"),
    [
        ("international", "W:W11:B7,8,36", "11x2x13", "B:W13:B36"),
        ("brazilian", "W:Wb6:Bc7,e7,a3", "b6xd8xf6", "B:Wf6:Ba3"),
        ("russian", "W:Wb6:Bc7,e7,a3", "b6xd8xf6", "B:WKf6:Ba3"),
    ],
)
def test_a_man_passing_through_the_far_row_is_crowned_only_in_russian(rules, fen, move, result):
    assert after(rules, fen, move) == result


def test_a_russian_man_goes_on_from_the_far_row_as_a_king():
    assert moves("russian", "W:Wb6:Bc7,f6") == ["b6xd8xg5", "b6xd8xh4"]
    assert after("brazilian", "W:Wb6:Bc7,f6", "b6xd8") == "B:WKd8:Bf6"


def test_a_russian_man_is_crowned_on_a_round_trip():
    fen, trip = "W:Wd4,a1:Bc7,e7,e5,c5", "d4xb6xd8xf6xd4"
    assert after("russian", fen, trip) == "B:WKd4,a1:B"
    assert after("brazilian", fen, trip) == "B:Wd4,a1:B"


def test_a_king_must_land_where_it_can_go_on():
    assert moves("russian", "W:WKa1:Bc3,f4") == ["a1xe5xg3", "a1xe5xh2"]


def test_a_list_of_flying_captures_never_outgrows_its_room(monkeypatch):
    # The most moves that a hill climb over set-ups found.
    board = Board.from_fen(
        "B:WK9,K10,K13,K18,K20,K21,K28,K30,K31,K36,K38,K40,K43,K44,K49"
        ":BK1,K2,K4,K6,K15,K16,K25,K35,K45,K47,K50",
        rules="international",
    )
    assert perft(board, 1) == len(board.distinct_moves()) == 295
    generator, room = board.rules.kernel("moves"), [0] * 100
    monkeypatch.setattr(generator, "MAX_ROUTES", len(room))
    assert generator.add_moves(room, 0, *board.position) == len(room)
    assert set(room) < {move.bits for move in board.legal_moves()}


@pytest.mark.parametrize(
    ("rules", "fen"),
    [
        ("international", "W:W31-50:B1-20"),
        ("russian", "W:W21-32:B1-12"),
        ("brazilian", "W:Wa1-g1,b2-h2,a3-g3:Bb8-h8,a7-g7,b6-h6"),
        ("casual", "B:W21-32:B1-12"),
    ],
)
def test_each_rule_set_has_its_board_and_its_first_mover(rules, fen):
    assert Board(rules=rules) == Board.from_fen(fen, rules=rules)
    assert Board(rules=rules) == Board.from_fen("?" + fen[1:], rules=rules)


@pytest.mark.parametrize(
    ("rules", "results"),
    [
        ("casual", ["0-1", "1-0"]),
        ("russian", ["1-0", "0-1"]),
        ("brazilian", ["1-0", "0-1"]),
        ("international", ["2-0", "0-2"]),
    ],
)
def test_a_result_names_first_the_side_that_moves_first(rules, results):
    outcomes = [Game(Board.from_fen(fen, rules=rules)).outcome for fen in ("B:W18:B", "W:W:B18")]
    assert [outcome.winner for outcome in outcomes] == [Side.WHITE, Side.BLACK]
    assert [pickle.loads(pickle.dumps(outcome)).result for outcome in outcomes] == results


@pytest.mark.parametrize("text", ["c3-d4", "C3 D4", "c3d4", "c3:d4!", "\u04413\u2013d4", "22-18"])
def test_a_lettered_move_is_read_as_people_type_it(text):
    move = Board(rules="russian").parse_move(text)
    assert (str(move), move.path) == ("c3-d4", (22, 18))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("c3", "write it like c3-d4"),
        ("c3-c4", "c4 is a light square"),
        ("d4-e5", "white has no piece on d4"),
        ("c3-e5", "the legal moves are a3-b4, c3-b4"),
    ],
)
def test_a_refused_move_is_explained_in_letters(text, message):
    assert message in str(refusal(Board(rules="russian").play, text))


@pytest.mark.parametrize(
    ("fen", "message"),
    [
        ("W:Wa2:Bb8", "a2 is a light square"),
        ("W:Wa1:Ba1", "square a1 is given more than one piece"),
        ("W:Wb8:Bh6", "write Kb8 for a king"),
        ("W:Wa1:b8", "by letters or by numbers"),
        ("W:Wa9:Bb8", "is not a piece"),
    ],
)
def test_a_refused_fen_is_explained_in_letters(fen, message):
    assert message in str(refusal(Board.from_fen, fen, rules="russian"))


def test_a_sides_letter_is_not_a_squares():
    lettered = Board.from_fen('[FEN "w: W a1, kb2 : b b8:H0:F1"]', rules="russian")
    assert lettered.pieces() == {1: "b", 25: "W", 29: "w"}
    assert Board.from_fen("W:W29:B8", rules="russian").pieces() == {8: "b", 29: "w"}


@pytest.mark.parametrize("rules", RULE_SETS, ids=repr)
def test_a_game_keeps_its_rules_through_text_and_copies(rules):
    random, game = Random(4), Game(Board(rules=rules))
    while not game.outcome:
        move = random.choice(game.board.legal_moves())
        assert game.play(str(move)).move == move
        assert eval(repr(game.board)) == game.board
    twin = pickle.loads(pickle.dumps(game))
    assert (twin.board, twin.outcome) == (game.board, game.outcome)
    assert list(map(str, twin.moves)) == list(map(str, game.moves))


def test_the_same_pieces_under_other_rules_are_another_position():
    assert Board() != Board(rules="casual")
    assert Board(rules="russian") != Board(rules="brazilian")


def test_unknown_rules_and_the_wrong_board_are_refused():
    assert "one of english, casual" in str(refusal(Board, rules="italian"))
    assert "for the 10x10 board, not 8x8" in str(refusal(Board, 8, "international"))
    assert refusal(Board, 12, "international").code == "board_size"


def test_the_perft_command_takes_rules(capsys):
    assert main(["perft", "--rules", "international", "4"]) == 0
    assert main(["perft", "--rules", "russian", "1", "W:WKa1:Bc3,f4"]) == 0
    assert main(["perft", "--rules", "russian", "--size", "10", "1"]) == 2
    assert capsys.readouterr().out.split() == ["4265", "2"]
