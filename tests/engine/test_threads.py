"""Several threads on one hash table, and engines that search in the background."""

import csv
import gc
import pickle
import threading
from itertools import zip_longest
from math import inf
from pathlib import Path
from weakref import WeakSet

import pytest

from crownhead import Board, CrownheadError, Engine, Node, Rules
from crownhead.compiler import machine as machines
from crownhead.compiler.machine import Compiled
from crownhead.engine import crew as crews
from crownhead.engine import package_data
from crownhead.engine.searcher import Searcher, compiled_crew
from crownhead.lab.bench import positions

SACRIFICE = Board.from_fen("B:W5,K6,K7,K8,13,16,K20,21,28,30:B10,14,15,18,19,22,K24,K27,K31,K32")
ENDINGS = Path(__file__).parents[1] / "data" / "endgames.tsv"


def started(board, depth=None, **settings):
    crew = compiled_crew(board.rules, **settings)
    searcher = Searcher(board.rules, crew, package_data, learned=True, tables=False)
    searcher.prepare()
    searcher.start(Node(board), 1, depth)
    return searcher, crew


@pytest.fixture(scope="module")
def engine():
    return Engine(threads=3)


def test_the_leader_finds_its_helpers_results_in_the_table():
    def leaders_nodes(helpers_nodes, depth):
        searcher, crew = started(Board(), depth=depth, threads=2)
        crew._lease(helpers_nodes)
        crew._tasks[1].wait()
        while not searcher.finished:
            searcher.advance(1000, inf, inf)
        return crew.leaders_nodes

    depths = range(10, 17)  # At any one depth, the gain is a matter of luck.
    helped = sum(leaders_nodes(10_000_000, depth) for depth in depths)
    assert helped < 0.6 * sum(leaders_nodes(0, depth) for depth in depths)


def test_threads_prove_the_sacrifice(engine):
    # By the order in which they happen to run, it takes from one million nodes to over twenty.
    answers = engine.search(SACRIFICE, nodes=500_000_000, lines=1)
    best = next(answer.best for answer in answers if answer.best.verdict)
    assert (str(best.move), best.verdict) == ("19-23", "win")


def test_verdicts_stay_true_while_tables_arrive(engine):
    rows = csv.DictReader(ENDINGS.read_text().splitlines(), delimiter="\t")
    endings = [row for row in rows if row["size"] == "8"][::-12]
    for row in endings:
        engine.clear()
        analysis = engine.analyse(Board.from_fen(row["fen"]), nodes=100_000)
        assert analysis.best.verdict == row["result"]
    assert len(endings) > 10


@pytest.mark.parametrize("rules", ["casual", "international"])
def test_threads_rank_every_move_under_other_rules(rules):
    board = Board(rules=rules)
    analysis = Engine(threads=2).analyse(board, nodes=200_000)
    assert {line.move for line in analysis.lines} == set(board.legal_moves())
    assert abs(analysis.best.score) < 40


def test_helpers_stop_by_themselves_when_a_search_is_left(engine):
    before = set(threading.enumerate())
    search = engine.search(Board())
    while next(search).nodes < 500_000:
        pass
    for thread in set(threading.enumerate()) - before:
        thread.join(timeout=60)
        assert not thread.is_alive()


def test_engines_in_the_background_answer_exactly_as_one_in_the_foreground():
    def facts(analysis):
        return analysis.nodes, analysis.depth, analysis.lines

    boards = [*positions(Rules.of())[3:], Board.from_fen("W:W6,22,29,30:B18,K19")]
    searches = [Engine(background=True).search(board, nodes=150_000) for board in boards]
    last = {}
    for answers in zip_longest(*searches):
        last |= {answer.board: facts(answer) for answer in answers if answer}
    assert last == {board: facts(Engine().analyse(board, nodes=150_000)) for board in boards}


def test_a_long_search_widens_the_table_as_far_as_its_memory(monkeypatch):
    monkeypatch.setattr(crews, "NODES_A_BUCKET", 0.01)
    searcher, crew = started(Board(), megabytes=100)
    for _ in range(20):
        searcher.advance(20_000, inf, inf)
    end = crew.leader._offsets[Rules.of().kernel("hashing").TABLE] + (66 << 20)
    assert any(crew.leader._memory.read(end - (1 << 20), end))
    assert crew._doublings == 2
    crew.forget()
    assert not any(crew.leader._memory.read(end - (1 << 20), end))


def test_half_of_another_write_makes_an_entry_match_no_position():
    """Keys that differ in their low bits alone are one position's, at other move counts."""
    hashing = Rules.of().kernel("hashing")
    machine = Compiled(hashing.choose_table, hashing.remember, hashing.recall, hashing.bucket_of)
    machine.call(hashing.choose_table, False)
    keys, depth = [77 << 32 | count for count in range(4)], 9
    ours, theirs = keys[:2]
    bucket = machine.call(hashing.bucket_of, ours, depth)

    def entry(key, score, bound=hashing.EXACT):
        machine.call(hashing.remember, key, depth, 0, score, bound, 0)
        assert hashing.score_in(machine.call(hashing.recall, key, depth), 0) == score
        return machine.read(hashing.TABLE, bucket, 2)

    won = entry(theirs, 30_000)
    for other in entry(ours, 0), entry(ours, 30_000, hashing.LOWER_BOUND):
        for torn in [other[0], won[1]], [won[0], other[1]]:
            machine.write(hashing.TABLE, torn, bucket)
            assert not any(machine.call(hashing.recall, key, depth) for key in keys)


def test_without_room_for_its_threads_the_engine_goes_on_with_one(monkeypatch, caplog):
    def refuse(*_):
        raise MemoryError

    monkeypatch.setattr("crownhead.compiler.threads.team", refuse)
    assert Engine(threads=4).analyse(Board(), depth=5).depth == 5
    assert "one thread" in caplog.text


def test_threads_make_way_for_the_solver(monkeypatch, caplog):
    living, new_memory = WeakSet(), machines.new_memory

    def no_room_beside_threads(wasm, size, is_shared):
        gc.collect()
        if living:
            raise MemoryError
        memory = new_memory(wasm, size, is_shared)
        if is_shared:
            living.add(memory)
        return memory

    for module in "machine", "threads":
        monkeypatch.setattr(f"crownhead.compiler.{module}.new_memory", no_room_beside_threads)
    assert Engine(threads=4).analyse(Board.from_fen("W:WK19,K23:B12"), depth=5).best.plies
    assert "one thread" in caplog.text


@pytest.mark.parametrize(
    "settings", [{"threads": 0}, {"threads": 33}, {"threads": 1.5}, {"memory": 8}, {"memory": "64"}]
)
def test_an_impossible_setting_is_refused_by_name(settings):
    with pytest.raises(CrownheadError, match=f"{next(iter(settings))} must be a whole number"):
        Engine(**settings)


def test_a_copy_keeps_its_threads(engine):
    assert "threads=3" in repr(pickle.loads(pickle.dumps(engine)))
