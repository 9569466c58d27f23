"""One analysis in progress: the search, the tables' advice and proofs, sharing the time."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from time import perf_counter

from crownhead.engine.analysis import Analysis, Limits, Line
from crownhead.engine.prover import Prover
from crownhead.engine.searcher import Searcher
from crownhead.engine.tables import Advice
from crownhead.kernel.scores import TABLE_WIN, WIN
from crownhead.rules.game import Node
from crownhead.rules.move import Move

SLICE_SECONDS = 0.01
FIRST_SLICE_NODES = 200
STUDY_SHARE, PROOF_SHARE = 0.7, 0.1
"""The most of the time that goes to the tables' advice, and to proofs, while the search waits."""
PLAY_SHARE = 0.4
"""In play, no new depth is begun after this share of the limit, unless the choice is in doubt."""
PROOF_DEPTH = 8
SETTLED_DEPTH = 10
"""Once every line is proved, the search need only choose among equals."""


class Thought:
    def __init__(self, searcher: Searcher, node: Node, limits: Limits) -> None:
        self._searcher, self._node, self._limits = searcher, node, limits
        self._started = perf_counter()
        self._proof_seconds = 0.0
        self._advice: dict[int, Advice] = {}
        self._is_covered = searcher.covers(node.board)
        self._study = searcher.tables.study(node) if self._is_covered else None
        self._prover = Prover(searcher, node.board)

    @property
    def seconds(self) -> float:
        return perf_counter() - self._started

    def steps(self, to_play: bool = False) -> Iterator[None]:
        """Think until a limit is reached, yielding every few milliseconds once there are lines."""
        self._start_search(to_play)
        yield
        while self.seconds < (self._limits.time or inf):
            if not (self._take_advice() or (not to_play and self._prove()) or self._search()):
                return
            yield

    def analysis(self) -> Analysis:
        searcher = self._searcher
        return Analysis(
            self._node.board, searcher.depth, searcher.nodes, self.seconds, self._lines()
        )

    def best_move(self) -> Move:
        return self._lines()[0].move if self._advice else self._searcher.best_move()

    def _start_search(self, to_play: bool) -> None:
        limits, searcher = self._limits, self._searcher
        # The tables rank the moves, and the search breaks their ties, so it needs every score.
        lines = None if self._is_covered else limits.lines
        affordable = min(searcher.pace * (limits.time or inf), limits.nodes or inf)
        enough = PLAY_SHARE * affordable if to_play and not limits.depth else inf
        searcher.start(self._node, lines, limits.depth, enough)
        while not searcher.depth:
            searcher.advance(FIRST_SLICE_NODES)

    def _take_advice(self) -> bool:
        if self._study is None or self.seconds > STUDY_SHARE * (self._limits.time or inf):
            return False
        advice = next(self._study, None)
        if advice is None:
            self._study = None
        self._advice = advice or self._advice
        return True

    def _prove(self) -> bool:
        if self._proof_seconds > PROOF_SHARE * self.seconds and not self._has_searched():
            return False
        if self._searcher.depth < PROOF_DEPTH and not self._has_searched():
            return False
        started = perf_counter()
        tried = self._prover.work_on(self._lines())
        self._proof_seconds += perf_counter() - started
        return tried

    def _has_searched(self) -> bool:
        searcher, limits = self._searcher, self._limits
        if searcher.finished or searcher.nodes >= (limits.nodes or inf):
            return True
        if (
            limits.depth
            or searcher.depth < SETTLED_DEPTH
            or not (self._advice or self._prover.has_proofs)
        ):
            return False
        return all(line.plies or line.verdict == "draw" for line in self._lines())

    def _search(self) -> bool:
        searcher, limits = self._searcher, self._limits
        if self._has_searched():
            return False
        seconds = min(SLICE_SECONDS, (limits.time or inf) - self.seconds)
        nodes = min(searcher.pace * seconds, (limits.nodes or inf) - searcher.nodes)
        searcher.advance(max(int(nodes), 1))
        if searcher.load_missing_data():
            self._prover = Prover(searcher, self._node.board)
            if self._is_covered and not self._advice:
                self._study = searcher.tables.study(self._node)
        return True

    def _lines(self) -> tuple[Line, ...]:
        lines = [self._prover.improve(self._advised(line)) for line in self._searcher.lines()]
        if self._advice:
            lines.sort(key=lambda line: (self._advice[line.move.bits].rank, -line.score))
        else:
            lines.sort(key=lambda line: -line.score)
        return tuple(lines[: self._limits.lines])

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
