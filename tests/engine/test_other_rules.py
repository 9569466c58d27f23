"""The search under the rule sets other than English."""

from math import inf
from random import Random

import pytest

from crownhead import Board, Engine, Game, Node, Rules
from crownhead.cli import main
from crownhead.compiler.machine import Interpreter
from crownhead.engine import package_data
from crownhead.engine.classic import terms
from crownhead.engine.crew import Crew
from crownhead.engine.searcher import Searcher, compiled_crew
from crownhead.engine.tables import Tables
from crownhead.engine.tables.slices import Slice
from crownhead.kernel.scores import WIN
from crownhead.lab.positions import random_opening, random_set_up
from crownhead.notation.diagram import diagram
from crownhead.rules.ruleset import RULE_SETS

OTHERS = [rules for rules in RULE_SETS if not rules.is_english]
each_rule_set = pytest.mark.parametrize("rules", OTHERS, ids=repr)


@pytest.fixture(scope="module")
def engine():
    return Engine("classic")


def small_set_ups(rules, count, most_pieces):
    random = Random(5)
    while count:
        board = random_set_up(random, rules)
        if board.legal_moves() and len(board.pieces()) <= most_pieces:
            count -= 1
            yield board


def minimax(node, depth, ply):
    """Score by the rules alone, as `Node` applies them."""
    board = node.board
    if outcome := node.outcome:
        return ply - WIN if outcome.winner else 0
    moves, scores = board.distinct_moves(), []
    if depth <= 0:
        if not all(move.captures for move in moves):
            points = terms(board).values()
            scores.append(sum(each[board.turn] - each[board.turn.opponent] for each in points))
        moves = [move for move in moves if move.captures]
    return max(scores + [-minimax(node.add(move), depth - 1, ply + 1) for move in moves])


def assert_is_minimax(engine, game, depth):
    engine.clear()
    for line in engine.analyse(game, depth=depth).lines:
        expected = -minimax(game.node.add(line.move), depth - 1, 1)
        # A proof may see a win beyond the depth.
        assert line.score == expected or (line.plies and line.plies > depth), game


@each_rule_set
def test_scores_are_exactly_minimax(engine, rules):
    for board in random_opening(Random(5), rules, 14), *small_set_ups(rules, 8, most_pieces=8):
        assert_is_minimax(engine, Game(board), 2)


@pytest.mark.parametrize("name", ["international", "russian"])
def test_scores_are_minimax_as_an_ending_runs_out(engine, name):
    rules, running_out = Rules.of(name), 0
    draws = rules.kernel("draws")
    for number, board in enumerate(small_set_ups(rules, 60, most_pieces=4)):
        game = Game(board)
        if game.root.countdowns != draws.NO_COUNTDOWNS:
            game.root.countdowns = game.root.countdowns & ~draws.NO_LIMIT | 1 + number % 3
            assert_is_minimax(engine, game, 2)
            running_out += 1
    assert running_out > 10


@each_rule_set
def test_compiled_and_uncompiled_agree_node_for_node(rules):
    def search(crew, board):
        machine, searcher = (
            crew.leader,
            Searcher(rules, crew, package_data, learned=False, tables=False),
        )
        searcher.start(Node(board), None, 3)
        while not searcher.finished:
            searcher.advance(97, inf, inf)
        proof = rules.kernel("proof")
        machine.call(proof.set_goal, 0, True, 0, 300, 0)
        plies = machine.call(proof.fewest_plies, *board.position, 5, 0)
        return searcher.nodes, searcher.lines(), plies

    compiled = compiled_crew(rules)
    for board in Board(rules=rules), *small_set_ups(rules, 5, most_pieces=6):
        assert search(compiled, board) == search(Crew(rules, Interpreter()), board)


@pytest.mark.parametrize("rules", [rules for rules in OTHERS if rules.kings_fly], ids=repr)
def test_compiled_and_uncompiled_agree_on_probes_and_the_proofs_that_use_them(rules):
    def answers(machine):
        Tables(rules, machine, three_pieces).load_all()
        proof, probe = rules.kernel("proof"), rules.kernel("endgame.probe")
        for board in small_set_ups(rules, 30, most_pieces=4):
            if len(board.pieces()) <= 3 and not board.legal_moves()[0].captures:
                yield machine.call(probe.probe, *board.position)
            for must_win in True, False:
                machine.call(proof.set_goal, 0, must_win, 3, 100, 0)
                yield machine.call(proof.fewest_plies, *board.position, 5, 0), must_win

    def three_pieces(path):
        return package_data(path) if sum(Slice.at(path).material) <= 3 else None

    compiled = list(answers(compiled_crew(rules).leader))
    assert compiled == list(answers(Interpreter()))
    assert len(set(compiled)) > 6


def test_a_sacrifice_wins_nothing_if_it_may_be_declined(engine):
    fen = "B:W26,28:B24,25"
    assert engine.analyse(Board.from_fen(fen), depth=5).best.verdict == "win"
    assert engine.analyse(Board.from_fen(fen, rules="casual"), depth=5).best.verdict is None


@each_rule_set
def test_a_proved_line_ends_the_game_as_it_says(engine, rules):
    proved = 0
    for board in small_set_ups(rules, 40, most_pieces=5):
        for line in engine.analyse(board, depth=5).lines:
            assert line.verdict != "draw"
            if line.plies:
                game = Game(board)
                for move in line.pv:
                    game.play(move)
                assert len(line.pv) == line.plies
                assert (game.outcome.winner is board.turn) == (line.verdict == "win")
                proved += 1
    assert proved > 5


def test_many_flying_kings_in_contact_do_not_hold_up_the_first_answer(engine):
    # Played out to their ends, these captures take 68 million nodes.
    fen = (
        "W:WK1,K6,K8,K13,K17,K18,K25,K26,K27,K29,K30,K31,K32,K34,K36,K42,K47,K49"
        ":BK2,K3,K5,K7,K9,K14,K19,K21,K22,K23,K24,K33,K37,K38,K39,K46,K48,K50"
    )
    assert engine.analyse(Board.from_fen(fen, rules="international"), depth=1).nodes < 200_000


def test_the_book_says_nothing_of_casual_positions():
    assert Engine().book_moves(Board())
    assert not Engine().book_moves(Board(rules="casual"))


def test_a_diagram_has_the_names_and_colours_of_its_rules():
    red, english, russian = "#d63c2f", diagram(Board()), diagram(Board(rules="russian"))
    assert (">29<" in english, ">a1<" in english, red in english) == (True, False, True)
    assert (">29<" in russian, ">a1<" in russian, red in russian) == (False, True, False)


def test_the_analyse_command_takes_rules(capsys):
    game = "W:W21-32:B1-12 moves 1. c3-d4 f6-e5"
    assert main(["analyse", "--rules", "russian", "--depth", "3", game]) == 0
    assert "1  d4xf6" in capsys.readouterr().out
