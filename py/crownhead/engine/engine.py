"""The engine: one object that analyses and plays on both boards."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from crownhead.engine.analysis import Analysis, Limits
from crownhead.engine.loading import Loader, package_data
from crownhead.errors import CrownheadError, excerpt
from crownhead.rules.board import Board
from crownhead.rules.game import Game, Node
from crownhead.rules.move import Move

if TYPE_CHECKING:
    from crownhead.engine.searcher import Searcher
    from crownhead.engine.thought import Thought

DEFAULT_SECONDS = 0.8


class Engine:
    """Runs one search at a time, and remembers what it finds from one search to the next.

    The `classic` evaluation searches every move to the same depth, with no book or tables.
    The engine works, more weakly, while `loader` lacks any of its files.
    """

    def __init__(
        self,
        evaluation: Literal["learned", "classic"] = "learned",
        *,
        loader: Loader = package_data,
        tables: bool = True,
        book: bool = True,
    ) -> None:
        if evaluation not in ("learned", "classic"):
            raise CrownheadError(
                "evaluation",
                'the evaluation must be learned or classic, not "{text}"',
                text=excerpt(str(evaluation)),
            )
        self._loader, self._learned = loader, evaluation == "learned"
        self._tables, self._book = tables and self._learned, book and self._learned
        self._searchers: dict[int, Searcher] = {}
        self._thought: Thought | None = None

    def analyse(
        self,
        position: Board | Game,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        lines: int | None = None,
    ) -> Analysis:
        """Rank every move, or the best `lines`, until the first limit: by default 0.8 seconds.

        Given a `Game`, the search knows which positions it has seen, and the move count.
        """
        return self._finish(position, Limits(time, depth, nodes, lines), prove=True)

    def search(
        self,
        position: Board | Game,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        lines: int | None = None,
    ) -> Iterator[Analysis]:
        """Like `analyse`, but yield the answer so far about every 10 ms, with no default limit.

        It ends when everything is proved, or when another search of this engine begins.
        """
        node, limits = _node_of(position), Limits(time, depth, nodes, lines)
        if not (thought := self._think(node, limits)):
            yield Analysis(node.board, 0, 0, 0.0, ())
            return
        for _ in thought.steps():
            yield thought.analysis()
            if self._thought is not thought:
                return

    def best_move(
        self,
        position: Board | Game,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
    ) -> Move:
        """Choose a move to play: at once if it is the only one or the book has one."""
        moves = _node_of(position).board.legal_moves()
        if len({move.bits for move in moves}) == 1:
            return moves[0]
        return self._finish(position, Limits(time, depth, nodes, 1), prove=False).best.move

    def clear(self) -> None:
        """Forget earlier searches, so that the next is the same as a new engine's."""
        self._thought = None
        for searcher in self._searchers.values():
            searcher.clear()

    def _finish(self, position: Board | Game, limits: Limits, prove: bool) -> Analysis:
        node = _node_of(position)
        if (limits.time, limits.depth, limits.nodes) == (None, None, None):
            limits = limits._replace(time=DEFAULT_SECONDS)
        if not (thought := self._think(node, limits)):
            return Analysis(node.board, 0, 0, 0.0, ())
        deque(thought.steps(prove), maxlen=0)
        return thought.analysis()

    def _think(self, node: Node, limits: Limits) -> Thought | None:
        # These bring in the compiler, which those who want only the rules should not wait for.
        from crownhead.engine.searcher import Searcher, compiled_search
        from crownhead.engine.thought import Thought

        limits.check()
        size = node.board.size
        if not node.board.legal_moves():
            return None
        if size not in self._searchers:
            machine = compiled_search(size)
            self._searchers[size] = Searcher(
                size, machine, self._loader, self._learned, self._tables
            )
        self._thought = Thought(self._searchers[size], node, limits)
        return self._thought


def _node_of(position: Board | Game) -> Node:
    return position.node if isinstance(position, Game) else Node(position)
