"""The search itself: compiled against uncompiled, sliced against whole, and against minimax."""

from functools import cache
from math import inf

import pytest

from crownhead import Board, Engine, Node, Rules, Side, kernel
from crownhead.cli.bench import SIGNATURE_DEPTH
from crownhead.compiler.machine import Compiled, Interpreter
from crownhead.engine import network, package_data
from crownhead.engine.classic import terms
from crownhead.engine.crew import Crew
from crownhead.engine.searcher import Searcher, compiled_crew
from crownhead.kernel.scores import WIN
from crownhead.lab.bench import own_speed, positions

NO_END = 1 << 60
twin_of_the_interpreter = cache(compiled_crew)
"""The uncompiled kernel keeps its hash table from test to test, so the compiled one must too."""


def search(crew, board, depth, learned, slice_nodes=NO_END):
    searcher = Searcher(board.rules, crew, package_data, learned, tables=False)
    searcher.load_network()
    searcher.start(Node(board), None, depth)
    while not searcher.finished:
        searcher.advance(slice_nodes, inf, inf)
    return searcher.nodes, searcher.lines()


@pytest.mark.parametrize(
    ("size", "learned", "depth"), [(8, False, 6), (10, False, 4), (8, True, 5), (10, True, 3)]
)
def test_compiled_and_uncompiled_agree_node_for_node(size, learned, depth):
    compiled = twin_of_the_interpreter(Rules.of(size=size))
    for board in positions(Rules.of(size=size))[4:]:
        assert search(compiled, board, depth, learned) == search(
            Crew(board.rules, Interpreter()), board, depth, learned
        )


@pytest.mark.parametrize("size", [8, 10])
@pytest.mark.parametrize("learned", [False, True])
def test_slicing_changes_nothing(size, learned):
    board = positions(Rules.of(size=size))[1]
    whole = search(compiled_crew(board.rules), board, 9, learned)
    assert search(compiled_crew(board.rules), board, 9, learned, slice_nodes=97) == whole


@pytest.mark.parametrize(("size", "nodes"), [(8, 81_148), (10, 473_975)])
def test_only_a_change_to_the_search_or_the_evaluation_moves_the_bench_count(size, nodes):
    engine = Engine(tables=False)
    assert (
        own_speed(engine, positions(Rules.of(size=size)), lines=1, depth=SIGNATURE_DEPTH).nodes
        == nodes
    )


def minimax(board, depth, ply):
    moves = board.legal_moves()
    if not moves:
        return ply - WIN
    if depth <= 0 and not moves[0].captures:
        return sum(
            points[board.turn] - points[board.turn.opponent] for points in terms(board).values()
        )
    return max(-minimax(board.play(move), depth - 1, ply + 1) for move in moves)


@pytest.mark.parametrize("size", [8, 10])
def test_classic_scores_are_exactly_minimax(size):
    for board in positions(Rules.of(size=size)):
        for line in Engine("classic").analyse(board, depth=3).lines:
            assert line.score == -minimax(board.play(line.move), 2, 1)


@pytest.mark.parametrize(
    ("size", "fen", "points"),
    [
        (8, "B:W:B15", 121),
        (8, "B:W:B4", 104),
        (8, "B:W:BK10", 178),
        (10, "B:W:B23", 124),
        (10, "B:W:BK7", 173),
    ],
)
def test_the_classic_terms_add_up_as_ruled(size, fen, points):
    assert sum(term[Side.BLACK] for term in terms(Board.from_fen(fen, size)).values()) == points


@pytest.mark.parametrize("size", [8, 10])
@pytest.mark.parametrize("name", ["classic", "network"])
def test_an_evaluation_favours_neither_colour(size, name):
    rules = Rules.of(size=size)
    network.install(Interpreter(), rules, package_data(network.file_name(rules)))
    evaluate, last = kernel.load(name, size).evaluate, size * size // 2 + 1
    other_colour = str.maketrans("bwBW", "wbWB")
    for board in positions(Rules.of(size=size)):
        turned = {
            last - square: piece.translate(other_colour) for square, piece in board.pieces().items()
        }
        twin = Board.from_pieces(turned, board.turn.opponent, size)
        assert evaluate(*board.position) == evaluate(*twin.position)


def test_a_repetition_counts_alike_for_both_colours():
    engine = Engine("classic")
    black, white = (
        [line.score for line in engine.analyse(Board.from_fen(fen), depth=5).lines]
        for fen in ("B:WK9,K18,K24:BK10,K14", "W:WK19,K23:BK9,K15,K24")
    )
    assert black == white


@pytest.mark.parametrize(
    ("fen", "depth"),
    [("B:WK28,K32:BK1,K5", 1), ("B:WK28,K32:BK1,K2,K5", 6)],
    ids=["level", "ahead"],
)
def test_the_budget_follows_the_score_without_waiting_for_a_pause(fen, depth):
    searcher = Searcher(
        Rules.of(), compiled_crew(Rules.of()), package_data, learned=False, tables=False
    )
    searcher.start(Node(Board.from_fen(fen)), 1, 6)
    searcher.advance(NO_END, enough=inf, enough_if_level=0)
    assert searcher.depth == depth


def test_a_move_that_beats_the_best_is_reported_before_its_score_is_exact():
    rules, early = Rules.of(), []
    records = rules.kernel("records")
    searcher = Searcher(rules, compiled_crew(rules), package_data, learned=True, tables=False)
    searcher.load_network()
    for board in positions(rules):
        searcher.start(Node(board), 1, 13)
        while not searcher.finished:
            searcher.advance(50, inf, inf)
            [listed_first] = searcher.machine.read(records.RECORDS, records.LINE, 1)
            if searcher.depth and searcher.best_move().bits != listed_first:
                early += searcher.lines()
    assert early
    assert all(len(line.pv) > 1 for line in early)


def test_a_correction_holds_for_its_formations_alone_and_stays_small():
    corrections = Rules.of().kernel("corrections")
    machine = Compiled(corrections.learn_error, corrections.correction)
    own, other, _, side = Board().position
    moved_own, moved_other, *_ = Board().play("11-15").play("22-18").position
    for _ in range(100):
        machine.call(corrections.learn_error, own, other, side, 300, 8)
    most = corrections.MOST_CORRECTION
    assert machine.call(corrections.correction, own, other, side) == 2 * most
    assert machine.call(corrections.correction, own, moved_other, side) == most
    assert machine.call(corrections.correction, moved_own, moved_other, side) == 0
