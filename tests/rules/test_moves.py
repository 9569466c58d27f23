import csv
from pathlib import Path
from random import Random

import pytest

from crownhead import Board, Rules, Side
from crownhead.cli.perft import perft
from crownhead.errors import AmbiguousMoveError, IllegalMoveError, InvalidMoveError
from crownhead.rules.squares import row_and_column

PERFT_TABLE = (Path(__file__).parents[1] / "data/perft.tsv").read_text(encoding="utf-8")
PERFT = list(csv.DictReader(PERFT_TABLE.splitlines(), delimiter="\t"))
LATTICE = "B:WK11-14,K21-24,K31-34,K41-44:BK18"


def moves(fen, size=8):
    return [str(move) for move in Board.from_fen(fen, size).legal_moves()]


@pytest.mark.parametrize("row", PERFT, ids=lambda row: row["count"])
def test_the_compiled_move_tree_has_the_reference_size(row):
    assert perft(Board.from_fen(row["fen"], int(row["size"])), int(row["depth"])) == int(
        row["count"]
    )


@pytest.mark.parametrize("row", [row for row in PERFT if int(row["count"]) < 20_000], ids=str)
def test_the_boards_own_moves_give_the_reference_size(row):
    def count(board, depth):
        return (
            sum(count(board.play(move), depth - 1) for move in board.legal_moves()) if depth else 1
        )

    assert count(Board.from_fen(row["fen"], int(row["size"])), int(row["depth"])) == int(
        row["count"]
    )


@pytest.mark.parametrize(
    ("size", "fen", "expected"),
    [
        pytest.param(8, "B:W26,27:B22", ["22x31"], id="crowning ends the move"),
        pytest.param(10, "B:W42,43:B37", ["37x48"], id="crowning ends the move on 10x10"),
        pytest.param(8, "B:W14,16,23:B9,11", ["9x18x27", "11x20"], id="the choice is free"),
        pytest.param(8, "W:WK29:B15", ["29-25"], id="kings do not fly"),
        pytest.param(10, "W:WK46:B23", ["46-41"], id="kings do not fly on 10x10"),
        pytest.param(8, "B:W14,32:B18", ["18-22", "18-23"], id="men do not take backward"),
        pytest.param(10, "B:W18,50:B23", ["23-28", "23-29"], id="nor on 10x10"),
        pytest.param(8, "B:W6,7,14,15:B2", ["2x9x18", "2x11x18"], id="two jumps share both ends"),
        pytest.param(
            8, "B:W14,15,22,23:BK10", ["10x17x26x19x10", "10x19x26x17x10"], id="round trip"
        ),
        pytest.param(8, "W:W29:B22,25", [], id="blocked"),
    ],
)
def test_legal_moves(size, fen, expected):
    assert moves(fen, size) == expected


def test_routes_to_the_same_position_are_one_choice():
    round_trip = Board.from_fen("B:W14,15,22,23:BK10")
    assert round_trip.distinct_moves() == round_trip.legal_moves()[:1]
    assert len(Board.from_fen("B:W6,7,14,15:B2").distinct_moves()) == 2


def test_a_king_survives_its_round_trip():
    assert Board.from_fen("B:W14,15,22,23:BK10").play("10x17x26x19x10").pieces() == {10: "B"}


def test_two_hundred_routes_reach_four_positions():
    board = Board.from_fen(LATTICE, 10)
    assert len(board.legal_moves()) == 200
    assert len({board.play(move) for move in board.legal_moves()}) == 4


@pytest.mark.parametrize(("size", "pieces"), [(8, 12), (10, 20)])
def test_no_position_has_more_routes_than_the_kernel_has_room_for(size, pieces):
    # At most, a king on each square may follow each trail over an otherwise ideal board.
    # Trails that run into one another's kings are impossible, so one lattice is counted at a time.
    def trails(at, used):
        row, column = at
        hops = [
            ((row + r, column + c), (row + 2 * r, column + 2 * c)) for r in (1, -1) for c in (1, -1)
        ]
        open_hops = [
            (over, to) for over, to in hops if over not in used and 0 <= min(to) <= max(to) < size
        ]
        return max(1, sum(trails(to, used | {over}) for over, to in open_hops))

    starts = [row_and_column(square, size) for square in range(1, size * size // 2 + 1)]
    jumps = sum(sorted(trails(start, frozenset()) for start in starts)[-pieces:])
    steps = 4 * pieces  # They are listed too where a jump may be declined.
    assert jumps + steps < Rules.of(size=size).kernel("moves").MAX_ROUTES


def test_a_dodged_jump_is_refused_with_the_capture():
    with pytest.raises(IllegalMoveError, match="capture is available: 9x18") as refusal:
        Board.from_fen("B:W14,32:B1,9").play("1-5")
    assert refusal.value.code == "must_capture"


@pytest.mark.parametrize(
    ("text", "code"),
    [("9x18", "unfinished_jump"), ("14-10", "not_own_piece"), ("99-1", "not_own_piece")],
)
def test_an_illegal_move_says_why(text, code):
    with pytest.raises(IllegalMoveError) as refusal:
        Board.from_fen("B:W14,16,23:B9,11").play(text)
    assert refusal.value.code == code


def test_a_move_of_another_position_is_refused():
    move = Board().parse_move("11-15")
    with pytest.raises(IllegalMoveError):
        Board().play(move).play(move)


@pytest.mark.parametrize(
    "text",
    ["11-15", " 11 - 15 ", "11x15", "11\u201315", "\uff11\uff11-\uff11\uff15", "11 15", "11-15!?"],
)
def test_a_move_is_read_as_people_type_it(text):
    assert Board().parse_move(text).path == (11, 15)


@pytest.mark.parametrize("text", ["", "11", "e2-e4", "11-x15"])
def test_other_text_is_not_a_move(text):
    with pytest.raises(InvalidMoveError):
        Board().parse_move(text)


def test_a_jump_may_leave_out_its_landings_unless_they_matter():
    assert str(Board.from_fen("B:W14,23:B9").parse_move("9x27")) == "9x18x27"
    with pytest.raises(AmbiguousMoveError, match="2x9x18, 2x11x18"):
        Board.from_fen("B:W6,7,14,15:B2").parse_move("2x18")


def test_only_a_man_is_crowned():
    for fen, crowns in ("B:W5:B27", True), ("B:W5:BK27", False):
        board = Board.from_fen(fen)
        assert board.crowns(board.parse_move("27-32")) is crowns


def test_legal_moves_agree_with_pydraughts():
    import draughts

    random, compared = Random(1), 0
    for _ in range(7):
        board = Board()
        while board.legal_moves() and compared % 120 < 119:
            theirs = draughts.Board("english", board.fen()).legal_moves()
            assert sorted(tuple(move.steps_move) for move in theirs) == [
                move.path for move in board.legal_moves()
            ]
            board, compared = board.play(random.choice(board.legal_moves())), compared + 1
        compared += 1
    assert compared > 300


@pytest.mark.parametrize(("size", "fen"), [(8, "B:W21-32:B1-12"), (10, "B:W31-50:B1-20")])
def test_black_starts_on_the_low_numbers_and_moves_first(size, fen):
    assert Board(size) == Board.from_fen(fen, size)
    assert Board(size).turn is Side.BLACK
