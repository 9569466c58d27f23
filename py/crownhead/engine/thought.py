"""One analysis in progress: the search, the tables' advice and proofs, sharing the time."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from time import perf_counter

from crownhead.engine.analysis import Analysis, Limits, Line
from crownhead.engine.prover import Prover
from crownhead.engine.searcher import Searcher
from crownhead.engine.tables import Advice
from crownhead.engine.tables.slices import EXACT_PIECES, is_packaged
from crownhead.engine.timing import Budget
from crownhead.kernel.records import LINE_LENGTH
from crownhead.kernel.scores import TABLE_WIN, WIN
from crownhead.rules.game import Node
from crownhead.rules.move import Move

FIRST_SLICE_NODES = 200
TIE_BREAK_NODES = 5000
PROOF_DEPTH = 8
SETTLED_DEPTH = 10
"""Once every line is proved, the search need only choose among equals."""


class Thought:
    """When the aim is `to_play`, nothing is spent on proofs, or on a choice that is clear."""

    def __init__(self, searcher: Searcher, node: Node, limits: Limits, to_play: bool) -> None:
        self._searcher, self._node, self._limits, self._to_play = searcher, node, limits, to_play
        board = node.board
        self._budget, self._proof_seconds = Budget(board, limits), 0.0
        # Flying kings take longer to solve, and most of their wins are short enough to search.
        is_slow = (board.black | board.white).bit_count() > EXACT_PIECES or board.rules.kings_fly
        self._study_deadline = self._budget.study_deadline(is_slow)
        self._advice: dict[int, Advice] = {}
        self._prover = Prover(searcher, board, limits.depth)
        self._is_over = node.outcome is not None
        self._ask_tables()

    def steps(self) -> Iterator[None]:
        """Think until a limit is reached, yielding every few milliseconds once there are lines.

        Each turn goes to the first job that is due: the tables' advice, a proof, or the search.
        """
        self._searcher.load_network()
        self._start_search()
        yield
        while True:
            if self._is_advice_due():
                self._take_advice()
                yield
            elif self._budget.is_out_of_time:
                break
            elif self._is_proof_due() and self._prove():
                yield
            elif self._has_searched():
                break
            else:
                yield from self._search()
        self._searcher.rest()
        yield

    def analysis(self) -> Analysis:
        board, searcher = self._node.board, self._searcher
        return Analysis(board, searcher.depth, searcher.nodes, self._budget.elapsed, self._lines())

    def best_move(self) -> Move:
        return self._lines(plies=1)[0].move if self._advice else self._searcher.best_move()

    def _ask_tables(self) -> None:
        searcher, board = self._searcher, self._node.board
        self._prover.retry()
        if not self._advice:
            self._study = None
            if searcher.covers(board):
                self._study = searcher.tables.study(self._node, self._to_play, self._study_deadline)

    def _start_search(self) -> None:
        limits, searcher = self._limits, self._searcher
        # The search breaks the ties in the tables' advice, so then it must score every move.
        lines = len(self._advice) or limits.lines
        searcher.start(self._node, lines, limits.depth)
        while not searcher.depth:
            searcher.advance(FIRST_SLICE_NODES, *self._enough())

    def _enough(self) -> tuple[float, float]:
        return self._enough_nodes(is_level=False), self._enough_nodes(is_level=True)

    def _enough_nodes(self, is_level: bool) -> float:
        if not self._to_play or self._limits.depth:
            return inf
        enough = self._budget.nodes_for_a_choice(self._searcher.pace, is_level)
        is_decided = self._advice and self._is_decided_by_advice()
        return min(enough, TIE_BREAK_NODES) if is_decided else enough

    def _is_decided_by_advice(self) -> bool:
        """Only a won or lost ending with no known length leaves the search a real job."""
        best = min(self._advice.values(), key=lambda advice: advice.rank)
        return best.verdict == "draw" or bool(best.plies)

    def _is_advice_due(self) -> bool:
        # The packaged tables' verdicts take only milliseconds, so they come however short the time.
        owes_verdicts = not self._advice and is_packaged(self._node.board)
        return self._study is not None and (owes_verdicts or perf_counter() <= self._study_deadline)

    def _take_advice(self) -> None:
        assert self._study
        advice, is_first = next(self._study, None), not self._advice
        if advice is None:
            self._study = None
        elif advice:
            self._advice = advice
            if is_first:
                self._start_search()

    def _is_proof_due(self) -> bool:
        return not self._to_play and (self._has_searched() or self._is_provers_turn())

    def _is_provers_turn(self) -> bool:
        return self._searcher.depth >= PROOF_DEPTH and self._budget.allows_proof(
            self._proof_seconds, self._prover.nodes_allowed, self._searcher.nodes
        )

    def _prove(self) -> bool:
        """Say whether there was a line to work on."""
        started = perf_counter()
        tried = self._prover.work_on(self._lines(plies=1))
        self._proof_seconds += perf_counter() - started
        if tried and self._searcher.load_tables():
            self._ask_tables()
        return tried

    def _has_searched(self) -> bool:
        searcher = self._searcher
        if searcher.finished or searcher.nodes >= self._budget.nodes:
            return True
        may_be_settled = searcher.depth >= SETTLED_DEPTH and (
            self._advice or self._prover.has_proofs
        )
        if self._limits.depth or not may_be_settled:
            return False
        return all(line.plies or line.verdict == "draw" for line in self._lines(plies=1))

    def _search(self) -> Iterator[None]:
        searcher = self._searcher
        nodes = self._budget.nodes_for_a_slice(searcher.pace, searcher.nodes)
        searcher.begin_slice(nodes, *self._enough())
        yield
        searcher.collect_slice()
        if self._budget.is_out_of_time:
            return
        if more_tables := searcher.load_tables():
            self._ask_tables()
        # What was found without the network, or wholly without a table, is worth finding again.
        if searcher.load_network() or (more_tables and searcher.finished and self._limits.depth):
            searcher.forget_scores()
            self._start_search()

    def _lines(self, plies: int = LINE_LENGTH) -> tuple[Line, ...]:
        lines = [
            self._in_this_game(self._prover.improve(self._advised(line)), bool(line.within))
            for line in self._searcher.lines(plies)
        ]
        if self._advice:
            lines.sort(key=self._preference)
        else:
            lines.sort(key=lambda line: -line.score)
        return tuple(lines[: self._limits.lines])

    def _preference(self, line: Line) -> tuple[int, int, int]:
        advice = self._advice[line.move.bits]
        return advice.tier, -line.score, advice.rank

    def _in_this_game(self, line: Line, is_searched_out: bool) -> Line:
        """The search minds the draw rules itself, but the tables know only the position."""
        if line.verdict not in ("win", "loss"):
            return line
        advice = self._advice.get(line.move.bits)
        if self._is_over or (advice and advice.out_of_reach):
            return line._replace(out_of_reach=True, score=0)
        is_in_doubt = advice and advice.out_of_reach is None and not is_searched_out
        return line._replace(out_of_reach=None if is_in_doubt else False)

    def _advised(self, line: Line) -> Line:
        advice = self._advice.get(line.move.bits)
        if not advice:
            return line
        sign = {"win": 1, "draw": 0, "loss": -1}[advice.verdict]
        if advice.plies:
            score = sign * (WIN - advice.plies)
            return Line(line.move, score, advice.pv, advice.verdict, advice.plies, advice.plies)
        if line.within:
            return line
        return line._replace(score=sign * TABLE_WIN, verdict=advice.verdict)
