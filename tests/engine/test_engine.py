from itertools import islice
from pathlib import Path
from random import Random

import pytest

from crownhead import Board, CrownheadError, Engine, Game, Rules
from crownhead.engine import package_data
from crownhead.lab.positions import random_set_up


@pytest.fixture(scope="module")
def engine():
    return Engine()


@pytest.fixture(scope="module")
def classic():
    return Engine("classic")


def test_the_worked_example(classic):
    (line,) = classic.analyse(Board.from_fen("W:W6,22,29:B18,K19"), depth=5).lines
    assert ([str(move) for move in line.pv[:2]], line.score) == (["22x15", "19x10x1"], -60)


@pytest.mark.parametrize("size", [8, 10])
def test_every_move_is_ranked_with_a_legal_line(engine, size):
    analysis = engine.analyse(Board(size), depth=9)
    assert sorted(line.move for line in analysis.lines) == list(Board(size).legal_moves())
    assert [line.score for line in analysis.lines] == sorted(
        (line.score for line in analysis.lines), reverse=True
    )
    assert analysis.depth == 9
    for line in analysis.lines:
        game = Game(Board(size))
        for move in line.pv:
            game.play(move)
        assert game.moves[0] == line.move
        assert len(line.pv) > 3


def test_the_best_few_lines_score_as_they_do_among_all():
    scores = [
        [line.score for line in Engine("classic").analyse(Board(), depth=4, lines=n).lines]
        for n in (3, None)
    ]
    assert scores[0] == scores[1][:3]


def test_routes_to_the_same_position_are_ranked_once(engine):
    board = Board.from_fen("B:WK11-14,K21-24,K31-34,K41-44:BK18", 10)
    assert len(engine.analyse(board, depth=6).lines) == 4


def test_a_lost_game_has_no_lines(engine):
    board = Board.from_fen("W:W29:B22,25")
    assert engine.analyse(board).lines == ()
    with pytest.raises(CrownheadError, match="game is over"):
        engine.best_move(board)


def test_the_faster_win_ranks_higher(classic):
    lines = classic.analyse(Board.from_fen("B:WK29:BK21,K22"), depth=12).lines
    plies = [line.plies for line in lines if line.verdict == "win"]
    assert (plies[0], plies) == (1, sorted(plies))
    assert len(set(plies)) > 1


def test_a_losing_side_takes_the_third_repetition(classic):
    game = Game(Board.from_fen("B:WK32:BK1,K2,K3"))
    for move in ["1-6", "32-27", "6-1", "27-32", "1-6", "32-27", "6-1"]:
        if len(game.moves) == 3:
            assert classic.analyse(game, depth=2).best.score < -200
        game.play(move)
    best = classic.analyse(game, depth=6).best
    assert (str(best.move), best.score, best.verdict) == ("27-32", 0, None)
    assert Engine("classic").analyse(game.board, depth=6).best.score < -200


def test_a_winning_side_moves_a_man_before_the_count_runs_out(classic):
    game = Game(Board.from_fen("B:WK32:BK1,K2,4"))
    game.root.quiet_plies = game.board.rules.quiet_ply_limit - 1
    game.root.repeatable = lambda: [Board()] * game.root.quiet_plies
    best, *others = classic.analyse(game, depth=4).lines
    assert (str(best.move), {line.score for line in others}) == ("4-8", {0})


@pytest.mark.parametrize("size", [8, 10])
def test_any_set_up_is_analysed(size):
    random, engine = Random(size), Engine(tables=False)
    for _ in range(60):
        board = random_set_up(random, Rules.of(size=size))
        ranked = {line.move.bits for line in engine.analyse(board, nodes=3000).lines}
        assert ranked == {move.bits for move in board.legal_moves()}


@pytest.mark.parametrize("size", [8, 10])
def test_a_big_lead_scores_as_one(size):
    random, engine, checked = Random(1), Engine(tables=False), 0
    while checked < 40:
        board = random_set_up(random, Rules.of(size=size))
        lead = board.position[0].bit_count() - board.position[1].bit_count()
        if lead >= 4 and board.legal_moves() and board.position[1].bit_count() <= 3:
            assert engine.analyse(board, depth=3, lines=1).best.score > 150
            checked += 1


def test_a_search_deepens_until_it_is_dropped(engine):
    depths = [analysis.depth for analysis in islice(engine.search(Board(10)), 20)]
    assert len(depths) == 20
    assert 1 <= depths[0] < depths[-1]
    assert depths == sorted(depths)


def test_a_new_search_ends_the_one_before(engine):
    older = engine.search(Board())
    next(older)
    engine.analyse(Board().play("11-15"), depth=2)
    assert list(older) == []


def test_a_cleared_engine_repeats_itself():
    engine = Engine(tables=False)
    first = engine.analyse(Board(), depth=10)
    engine.clear()
    assert engine.analyse(Board(), depth=10)._replace(seconds=0) == first._replace(seconds=0)


def test_the_engine_works_without_its_files_and_takes_them_when_they_come():
    files = {}
    engine = Engine(loader=files.get)
    before = engine.analyse(Board(), depth=1)
    assert before.lines == Engine("classic").analyse(Board(), depth=1).lines
    files["network8.bin"] = package_data("network8.bin")
    assert (
        engine.analyse(Board(), depth=1).lines == Engine(book=False).analyse(Board(), depth=1).lines
    )


def test_answers_print_briefly(engine):
    analysis = engine.analyse(Board.from_fen("B:W14,23:B9"), depth=3)
    assert repr(analysis) == "<Analysis of B:W14,23:B9 to depth 3: [<Line 9x18x27: win in 1 move>]>"
    assert repr(engine) == "Engine('learned', tables=True, book=True)"


@pytest.mark.parametrize(
    "limit", [{"time": 0}, {"depth": -1}, {"lines": 0}, {"time": float("nan")}]
)
def test_a_senseless_limit_is_refused(engine, limit):
    with pytest.raises(CrownheadError, match="above zero"):
        engine.analyse(Board(), **limit)


@pytest.fixture
def seconds_spent(monkeypatch):
    """How long one engine thinks about a move, by a clock that counts its nodes."""
    engine = Engine(book=False)

    def clock():
        return getattr(engine._searcher, "nodes", 0) / 10e6

    def seconds_spent(board, average):
        engine.analyse(board, depth=1)
        engine.clear()
        engine.best_move(board, average=average)
        return clock()

    for module in "searcher", "thought", "timing":
        monkeypatch.setattr(f"crownhead.engine.{module}.perf_counter", clock)
    return seconds_spent


def test_a_new_engine_thinks_as_long_as_one_that_knows_its_speed(seconds_spent):
    board = Board().play("11-15").play("23-19")
    first, second = seconds_spent(board, 0.1), seconds_spent(board, 0.1)
    assert first > second / 2


def test_a_games_time_goes_to_the_opening_and_not_to_level_endings(seconds_spent, monkeypatch):
    opening = Board().play("11-15").play("23-19")
    ahead = Board.from_fen("B:WK28,K31,K32:BK1,K2,K5,K9")
    level = Board.from_fen("B:WK24,K28,K31,K32:BK1,K2,K5,K9")
    shared = {board: seconds_spent(board, 0.1) for board in (opening, ahead, level)}
    monkeypatch.setattr("crownhead.engine.timing.share_of_average", lambda *_: 1)
    assert shared[opening] > seconds_spent(opening, 0.1)
    assert shared[ahead] > 2 * shared[level]
    assert shared[level] < seconds_spent(level, 0.1) / 2


DEEP_SACRIFICE = "B:W5,K6,K7,K8,13,16,K20,21,28,30:B10,14,15,18,19,22,K24,K27,K31,K32"


@pytest.mark.parametrize(("lines", "nodes"), [(None, 2_000_000), (3, 6_000_000)])
def test_ranking_finds_a_deep_sacrifice(lines, nodes):
    best = Engine().analyse(Board.from_fen(DEEP_SACRIFICE), nodes=nodes, lines=lines).best
    assert (str(best.move), best.verdict) == ("19-23", "win")


SACRIFICES = (Path(__file__).parents[1] / "data/sacrifices.tsv").read_text().splitlines()[1:]


@pytest.mark.parametrize("row", SACRIFICES[::40])
def test_ranking_finds_a_mined_sacrifice_with_twice_the_nodes(row):
    name, size, fen, sacrifice = row.split("\t")
    board = Board.from_fen(fen, rules=Rules.of(name, int(size)))
    for nodes, lines in (32_000, 1), (64_000, None):
        best = Engine(tables=False).analyse(board, nodes=nodes, lines=lines).best
        assert str(best.move) == sacrifice


def test_ranking_every_move_leaves_the_search_for_the_best_as_it_is():
    board = Board(rules="international")
    alone, ranked = (Engine().analyse(board, depth=11, lines=lines) for lines in (1, None))
    assert ranked.best == alone.best


def test_where_the_best_move_loses_so_does_every_move():
    board = Board.from_fen("B:WK1,K3,6,24,29,31,32:B4,11")
    answers = Engine(tables=False).search(board, nodes=300_000)
    lost = [answer for answer in answers if answer.best.verdict == "loss"]
    assert {line.verdict for answer in lost for line in answer.lines} == {"loss"}


def test_a_long_search_looks_further_at_the_other_moves_and_never_less_far():
    fen = "W:W28,30,33,34,35,36,37,38,43,46:B3,8,11,13,15,16,17,19,22,25"
    reached = {}
    for analysis in Engine().search(Board.from_fen(fen, rules="international"), nodes=7_000_000):
        for line in filter(lambda line: line.depth, analysis.lines[1:]):
            assert line.depth >= reached.get(line.move, 0)
            reached[line.move] = line.depth
    assert all(2 * line.depth > analysis.depth for line in analysis.lines[1:4])


def test_a_line_gives_its_own_depth_where_that_is_less():
    analysis = Engine().analyse(Board(), nodes=300_000)
    assert analysis.best.depth is None
    assert all(4 <= line.depth < analysis.depth for line in analysis.lines[1:])
    assert analysis.lines == tuple(sorted(analysis.lines, key=lambda line: -line.score))
