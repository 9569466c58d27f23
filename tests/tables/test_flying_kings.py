"""The tables of the rule sets whose kings fly, and whose endings have limits."""

from functools import cache
from itertools import permutations, product
from random import Random

import pytest

from crownhead import Board, Engine, Game, Node, Rules, Side
from crownhead.cli import main
from crownhead.compiler.machine import Interpreter
from crownhead.engine import package_data
from crownhead.engine.tables import solver as solver_module
from crownhead.engine.tables.adviser import Adviser
from crownhead.engine.tables.build import build, solved, verify
from crownhead.engine.tables.files import TableError, location, read_installed, unpack
from crownhead.engine.tables.slices import Ending, Slice, all_slices

INTERNATIONAL, BRAZILIAN, RUSSIAN = map(Rules.of, ("international", "brazilian", "russian"))
THREE_AGAINST_ONE = Board.from_fen("W:WKe7,Kb4,Kd2:BKe1", rules=RUSSIAN)


def quietly(progress):
    pass


def node_with(board, countdown=None, king_plies=None, repeated=()):
    """Return a position with so many plies left of its ending, and for king moves."""
    node, draws = Node(board), board.rules.kernel("draws")
    if countdown:
        node.countdowns = node.countdowns & ~draws.NO_LIMIT | countdown
    if king_plies:
        node.quiet_plies = board.rules.quiet_ply_limit - king_plies
    node.repeatable = lambda: 2 * list(repeated)
    return node


def game_at(node):
    game = Game(node.board)
    game.root = game.node = node
    return game


@pytest.mark.parametrize(
    ("ending", "positions", "longest_win"),
    [
        (Ending(INTERNATIONAL, 2, 1), 806_300, 33),
        (Ending(BRAZILIAN, 2, 1), 196_032, 25),
        (Ending(RUSSIAN, 2, 2), 2_662_932, 31),
    ],
    ids=str,
)
def test_every_value_follows_from_its_successors_and_fits_the_counts(
    ending, positions, longest_win
):
    assert verify(ending, location, quietly) == (positions, longest_win)


@pytest.mark.parametrize("fen", ["W:Wg7,Kb4:Be5,e3", "W:We7,c5:Ba5,b4,d4"])
def test_a_man_may_take_backward_out_of_the_squares_that_were_solved_for_it(fen):
    def advice(adviser, fen):
        return list(adviser.study(Node(Board.from_fen(fen, rules=BRAZILIAN))))[-1]

    narrow, wide = (Adviser(BRAZILIAN, read_installed) for _ in range(2))
    for ending in Ending(BRAZILIAN, 2, 2).lineage():
        list(wide._solver.solve_exactly(ending))
    assert advice(narrow, fen) == advice(wide, fen)
    assert any(option.plies for option in advice(narrow, fen).values())


def test_a_fresh_build_gives_the_packaged_tables(tmp_path):
    ending = Ending(INTERNATIONAL, 2, 1)
    build(ending, lambda part: tmp_path / part.path, quietly)
    for part in ending.slices():
        files = tmp_path / part.path, location(part)
        built, packaged = (b"".join(unpack(part, file.read_bytes())[1]) for file in files)
        assert built == packaged


@pytest.mark.parametrize("rules", [INTERNATIONAL, BRAZILIAN, RUSSIAN], ids=repr)
def test_a_set_is_complete_and_small_and_fits_the_kernel(rules):
    parts, probe = all_slices(rules), rules.kernel("endgame.probe")
    files = {part: location(part).read_bytes() for part in parts}
    assert [Slice.at(part.path) for part in parts] == parts
    assert sum(map(len, files.values())) <= 3_000_000
    runs = sum(len(portion) for part in parts for portion in unpack(part, files[part])[1])
    assert runs + 64 * len(parts) <= len(probe.RUNS)
    assert sum((part.numbers >> probe.MARK_SHIFT) + 2 for part in parts) <= len(probe.MARKS)


@pytest.mark.parametrize(("name", "other"), [("brazilian", "russian"), ("english", "russian")])
def test_a_file_of_other_rules_is_refused(name, other):
    file = location(Slice(Rules.of(other), 1, 1, 0, 2))
    with pytest.raises(TableError):
        unpack(Slice(Rules.of(name), 1, 1, 0, 2), file.read_bytes())


def test_distances_agree_with_a_plain_retrograde_analysis():
    successors = {}
    for (first, second), (black, white), turn in product(
        permutations(range(1, 51), 2), product("bB", "wW"), Side
    ):
        if not (black == "b" and first > 45) and not (white == "w" and second < 6):
            board = Board.from_pieces({first: black, second: white}, turn, rules=INTERNATIONAL)
            successors[board] = [board.play_unchecked(move) for move in board.legal_moves()]
    plies = {end: 0 for ends in successors.values() for end in ends if end not in successors}
    undecided = dict(successors)
    for ply in range(20):
        quantifier, parity = (any, 0) if ply % 2 else (all, 1)
        for board in [
            board
            for board, ends in undecided.items()
            if quantifier(plies.get(end, ply) < ply and plies[end] % 2 == parity for end in ends)
        ]:
            plies[board] = ply
            del undecided[board]
    solver = solved(Ending(INTERNATIONAL, 1, 1), quietly, ("endgame.solve", "distance"))
    for board in successors:
        assert solver.call(solver.solve.distance, *board.position) == plies.get(board, 255), board


def test_the_solver_and_the_search_for_reach_give_the_same_uncompiled(monkeypatch):
    def answers():
        solver = solved(Ending(RUSSIAN, 1, 1), quietly)
        array, board = solver.solve.DISTANCES, Board.from_fen("W:WKa1:Bd8", rules=RUSSIAN)
        searches = []
        for left in range(1, 8):
            search = solver.is_too_late(node_with(board, king_plies=left), [])
            with pytest.raises(StopIteration) as end:
                next(search)
            searches.append(end.value.value)
        return solver.machine.read(array, 0, len(array)), searches

    compiled = answers()
    assert set(compiled[1]) == {True, False}
    monkeypatch.setattr(solver_module, "Compiled", lambda *functions: Interpreter())
    assert answers() == compiled


@pytest.mark.parametrize(
    ("rules", "fen"),
    [
        (RUSSIAN, THREE_AGAINST_ONE.fen()),
        (BRAZILIAN, "W:WKa1,c3,g3:BKa7"),
        (INTERNATIONAL, "W:WK46,K47,16:BK6"),
    ],
    ids=["russian", "brazilian", "international"],
)
def test_reach_agrees_with_plain_minimax_under_the_draw_rules(advise, rules, fen):
    draws = rules.kernel("draws")

    @cache
    def winner_of(board):
        best = advise(board, verdicts_only=True)[0].verdict if board.legal_moves() else "loss"
        return {"win": board.turn, "loss": board.turn.opponent}.get(best)

    @cache
    def wins(side, board, countdowns, quiet_plies, move, repeated):
        before = Node(board)
        before.countdowns, before.quiet_plies = countdowns, quiet_plies
        node = before.add(move)
        after, counts = node.board, (node.countdowns, node.quiet_plies)
        if node.outcome or after in repeated:
            return bool(node.outcome) and node.outcome.winner is side
        if winner_of(after) is not side or counts == (
            draws.fresh_countdowns(*after.position[:3]),
            0,
        ):
            return winner_of(after) is side
        return (any if after.turn is side else all)(
            wins(side, after, *counts, reply, repeated) for reply in after.distinct_moves()
        )

    game, answers = Game(Board.from_fen(fen, rules=rules)), set()
    while not game.outcome:
        game.play(advise(game.node)[0].pv[0])
    nodes = game.by_ply()
    for node, left in product(nodes[-7:-3], (1, 3, 4)):
        for repeated in (), (nodes[node.ply + 2].board,):
            pressed = node_with(node.board, countdown=left + 1, king_plies=left, repeated=repeated)
            for option in advise(pressed):
                if option.verdict != "draw":
                    turn, counts = node.board.turn, (pressed.countdowns, pressed.quiet_plies)
                    side = turn if option.verdict == "win" else turn.opponent
                    in_reach = wins(side, node.board, *counts, option.pv[0], repeated)
                    assert option.out_of_reach is not in_reach, (node, left, option)
                    answers.add(in_reach)
    assert answers == {True, False}


def test_the_game_ends_as_foretold_when_the_ending_has_barely_time(advise):
    winners = []
    for left in 21, 22, 23:
        game = game_at(node_with(THREE_AGAINST_ONE, countdown=left))
        foretold = advise(game.node)[0].result
        while not game.outcome:
            game.play(advise(game.node, best_only=True)[0].pv[0])
        assert game.outcome.winner is {"win": Side.WHITE, "draw": None}[foretold]
        winners.append(game.outcome.winner)
    # A sacrifice starts a new count, so this one need not last to the end of the fastest win.
    assert (winners[0], winners[-1], advise(THREE_AGAINST_ONE)[0].plies) == (None, Side.WHITE, 25)


def test_the_engine_says_when_the_endings_count_puts_a_win_out_of_reach():
    engine, pressed = Engine(), game_at(node_with(THREE_AGAINST_ONE, countdown=4))
    alone, late = (engine.analyse(each, depth=2).best for each in (THREE_AGAINST_ONE, pressed))
    assert (alone.verdict, alone.result, alone.plies) == ("win", "win", late.plies)
    assert (late.verdict, late.result, late.worth()) == ("win", "draw", "win out of reach")


def test_a_search_from_outside_steers_only_into_wins_that_come_in_time():
    engine, random, won = Engine(), Random(1), 0
    while won < 4:
        placed = dict(zip(random.sample(range(5, 29), 5), "WWwBb", strict=True))
        game = game_at(node_with(Board.from_pieces(placed, Side.WHITE, rules=RUSSIAN), countdown=3))
        if engine.analyse(game, depth=4).best.result == "win":
            while not game.outcome:
                game.play(engine.best_move(game, depth=4))
            assert game.outcome.winner is Side.WHITE, game.root
            won += 1


def test_casual_rules_ask_for_no_table_and_take_no_verdict_from_the_english_ones(capsys):
    asked, fen = [], "W:WK19,K23:B12,K28"
    engine = Engine(loader=lambda path: asked.append(path) or package_data(path))
    assert engine.analyse(Board.from_fen(fen, rules="casual"), depth=6).best.verdict is None
    assert not any(path.startswith("tables") for path in asked)
    assert engine.analyse(Board.from_fen(fen), depth=2).best.verdict == "win"
    assert main(["tables", "verify", "--rules", "casual"]) == 2
    assert "casual rules have no endgame tables" in capsys.readouterr().err
