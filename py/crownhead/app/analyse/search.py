"""The engine's work on the position shown, and the best answer that it has given there."""

from collections.abc import Callable, Iterable
from contextlib import closing
from math import inf
from typing import Literal, get_args

from crownhead.app.analyse.ranking import RankingView, ranking_view
from crownhead.app.host import Evaluation, Host
from crownhead.app.turns import sliced
from crownhead.app.views import ending_of
from crownhead.engine import Analysis, Line
from crownhead.engine.tables.slices import EXACT_PIECES, Slice
from crownhead.rules.game import Game

EFFORTS = {"fast": 0.8, "standard": 2.5, "deep": 6.0, "endless": None}
"""The seconds that each effort searches for."""
SOLVING_SECONDS = 30
"""A solvable ending stops the search by itself, so a slow device may take this long over it.
So may the tables, to tell whether the move count leaves time for a win."""
CATCH_UP_FACTOR = 4
"""A search that starts over may take this many times its seconds to match the answer shown."""

PROGRESS_SECONDS, REDRAW_SECONDS = 0.5, 0.15
"""The most and the least time between two views of one search."""
NEAR_TABLES = 7
"""With so few pieces or fewer, a search may reach the tables."""


class Search:
    def __init__(self, host: Host) -> None:
        self._host, self._game = host, Game()
        self._position: object = None
        self.effort = "standard"
        self.evaluation: Evaluation = "learned"
        self._forget()

    def _forget(self) -> None:
        self.state: Literal["searching", "finished", "stopped"] = "searching"
        self._analysis: Analysis | None = None
        self.ranking: RankingView | None = None
        self.nodes_again: int | None = None
        """Those of a search that has started over, until it catches up with the answer shown."""

    def follow(self, game: Game) -> None:
        """The answer stays as long as the position does, with the history that bears on it."""
        position = game.board, game.node.quiet_plies, game.node.repeatable()
        if position != self._position:
            self._forget()
        self._game, self._position = game, position
        self._describe()

    def configure(self, effort: str, evaluation: Evaluation) -> None:
        if effort not in EFFORTS or evaluation not in get_args(Evaluation):
            raise ValueError(effort, evaluation)
        if evaluation != self.evaluation:
            self._forget()
        self.effort, self.evaluation, self.state = effort, evaluation, "searching"

    @property
    def is_running(self) -> bool:
        return self.state == "searching" and not ending_of(self._game)

    async def run(self, redraw: Callable[[], None]) -> None:
        if not self.is_running:
            return
        await self._search(redraw)
        if self._is_reach_in_doubt():  # Only now is it known to need the longer limit.
            await self._search(redraw)
        self.state = "finished"
        self._describe()
        redraw()

    async def _search(self, redraw: Callable[[], None]) -> None:
        seconds = self._seconds()
        limit = seconds and seconds * (CATCH_UP_FACTOR if self._analysis else 1)
        if limit and self._is_reach_in_doubt():
            limit = max(limit, SOLVING_SECONDS)
        steps = self._host.engine(self.evaluation).search(self._game, time=limit)
        # Left open, a cancelled search would keep its engine's memory and threads.
        with closing(steps):
            try:
                await self._show(steps, seconds, redraw)
            finally:
                self.nodes_again = None

    def _is_reach_in_doubt(self) -> bool:
        lines = self._analysis.lines if self._analysis else ()
        return any(line.out_of_reach is None for line in lines)

    async def _show(
        self, steps: Iterable[Analysis], seconds: float | None, redraw: Callable[[], None]
    ) -> None:
        earlier = self._analysis
        is_restart, shown, shown_at, counted_at = bool(earlier), None, -inf, 0.0
        async for analysis in sliced(steps):
            if earlier and not _matches(analysis, earlier):
                if analysis.seconds - counted_at >= PROGRESS_SECONDS:
                    self.nodes_again, counted_at = analysis.nodes, analysis.seconds
                    redraw()
                continue
            earlier = self.nodes_again = None
            self._take(analysis)
            has_had_its_time = is_restart and seconds and analysis.seconds >= seconds
            if has_had_its_time and not self._is_reach_in_doubt():
                break
            news, waited = (analysis.depth, analysis.lines), analysis.seconds - shown_at
            if news != shown and waited >= REDRAW_SECONDS:
                self._describe()
            elif self.ranking and waited >= PROGRESS_SECONDS:
                self.ranking = self.ranking | {"nodes": analysis.nodes}
            else:
                continue
            shown, shown_at = news, analysis.seconds
            redraw()

    def _take(self, analysis: Analysis) -> None:
        """A proof from the tables needs little depth, and the depth reached before still stands."""
        depth = max(analysis.depth, self._analysis.depth if self._analysis else 0)
        self._analysis = analysis._replace(depth=depth)

    def _describe(self) -> None:
        self.ranking = self._analysis and ranking_view(self._analysis, self._game.node)

    def _seconds(self) -> float | None:
        seconds = EFFORTS[self.effort]
        solvable = len(self._game.board.pieces()) <= EXACT_PIECES and self.evaluation != "classic"
        return SOLVING_SECONDS if seconds and solvable else seconds

    def gains_by(self, path: str) -> bool:
        """Whether a file is worth starting over for. A search takes up small slices as it goes."""
        if self.state == "stopped" or self.evaluation == "classic":
            return False
        if not path.startswith("tables/") or self._is_reach_in_doubt():
            return True
        lines = self._analysis.lines if self._analysis else ()
        pieces, is_proved = len(self._game.board.pieces()), lines and _are_proved(lines)
        return sum(Slice.at(path).material) == pieces or (pieces <= NEAR_TABLES and not is_proved)


def _are_proved(lines: Iterable[Line]) -> bool:
    return all(line.verdict for line in lines)


def _matches(analysis: Analysis, earlier: Analysis) -> bool:
    """Whether an answer proves as much as an earlier one, and has looked as far at the rest."""

    def proofs(each: Analysis) -> tuple[int, int, int]:
        proved = [line for line in each.lines if line.verdict]
        reaches = sum(line.out_of_reach is not None for line in proved)
        return len(proved), sum(bool(line.plies) for line in proved), reaches

    is_as_deep = analysis.depth >= earlier.depth or _are_proved(analysis.lines)
    return is_as_deep and proofs(analysis) >= proofs(earlier)
