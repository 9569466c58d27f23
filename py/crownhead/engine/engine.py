"""The engine: one object that analyses and plays under any rule set."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from functools import partial
from random import choice
from threading import get_ident
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from crownhead.engine.analysis import Analysis, Limits
from crownhead.engine.book import Book
from crownhead.engine.exclusive import Exclusive, SharedEngineError
from crownhead.engine.installed import package_data
from crownhead.engine.loading import Loader
from crownhead.errors import CrownheadError, excerpt
from crownhead.rules.board import Board
from crownhead.rules.game import Game, Node
from crownhead.rules.move import Move

if TYPE_CHECKING:
    from crownhead.engine.searcher import Searcher
    from crownhead.engine.thought import Thought

T = TypeVar("T")

MOST_THREADS = 32
LEAST_MEMORY, DEFAULT_MEMORY, MOST_MEMORY = 16, 128, 1024
"""In megabytes, for the hash table."""


class Engine:
    """Runs one search at a time, and remembers what it finds from one search to the next.

    The `classic` evaluation searches every move to the same depth, with no book or tables.
    The engine works, more weakly, while `loader` lacks any of its files.
    An exception costs it only what it remembered. It refuses two callers at once.

    With more `threads` than one, a search no longer repeats exactly. A long search widens the hash
    table, up to `memory` megabytes. In the `background`, a search goes on between two answers of
    `search`, so that one caller who takes turns on several engines keeps a core busy for each.
    """

    def __init__(
        self,
        evaluation: Literal["learned", "classic"] = "learned",
        *,
        loader: Loader = package_data,
        tables: bool = True,
        book: bool = True,
        threads: int = 1,
        memory: int = DEFAULT_MEMORY,
        background: bool = False,
    ) -> None:
        if evaluation not in ("learned", "classic"):
            raise CrownheadError(
                "evaluation",
                'the evaluation must be learned or classic, not "{text}"',
                text=excerpt(str(evaluation)),
            )
        _check_range("threads", threads, 1, MOST_THREADS)
        _check_range("memory", memory, LEAST_MEMORY, MOST_MEMORY)
        self._threads, self._memory, self._background = threads, memory, background
        self._loader, self._learned = loader, evaluation == "learned"
        self._tables = tables and self._learned
        self._book = Book(loader) if book and self._learned else None
        self._searcher: Searcher | None = None
        """For the rules last used alone, as a browser tab has no room for more."""
        self._thought: Thought | None = None
        self._thinker: int | None = None
        """The thread that began the last search."""
        self._is_cleared = False
        self._exclusive = Exclusive()

    def __repr__(self) -> str:
        threads = f", threads={self._threads}" * (self._threads > 1)
        if not self._learned:
            return f"Engine('classic'{threads})"
        return f"Engine('learned', tables={self._tables}, book={bool(self._book)}{threads})"

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy, or a worker process, gets a new engine with the same settings."""
        settings = partial(
            type(self),
            loader=self._loader,
            tables=self._tables,
            book=bool(self._book),
            threads=self._threads,
            memory=self._memory,
            background=self._background,
        )
        return settings, ("learned" if self._learned else "classic",)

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
        limits = Limits(time, depth, nodes, lines).bounded()

        def think_to_the_end() -> Analysis:
            if thought := self._think(position, limits):
                deque(thought.steps(), maxlen=0)
            return self._report(position, thought)

        return self._alone(think_to_the_end)

    def search(
        self,
        position: Board | Game,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        lines: int | None = None,
        average: float | None = None,
    ) -> Generator[Analysis, None, None]:
        """Like `analyse`, but yield the answer so far about every 10 ms, with no default limit.

        It ends when everything is proved, or when another search of this engine begins.
        With `average` it spends its time as `best_move` does.
        """
        return self._in_slices(self._analyses(position, Limits(time, depth, nodes, lines, average)))

    def best_move(
        self,
        position: Board | Game,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        average: float | None = None,
    ) -> Move:
        """Choose a move to play. The limits are caps: a clear choice takes less, and a forced
        move or one from the book takes none.

        With `average`, moves take about that many seconds over a long game: early and hard ones
        take several times as much, and a level ending little.
        """
        choices = self._choices(position, Limits(time, depth, nodes, 1, average))
        return self._alone(lambda: deque(choices, maxlen=1).pop())

    def choose(
        self,
        position: Board | Game,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        average: float | None = None,
    ) -> Iterator[Move]:
        """Like `best_move`, but yield the choice so far about every 10 ms."""
        return self._in_slices(self._choices(position, Limits(time, depth, nodes, 1, average)))

    def book_moves(self, board: Board) -> list[Move]:
        """Return the opening book's moves for a position, which are about equally good."""
        return self._book.moves(board) if self._book else []

    def clear(self) -> None:
        """Forget earlier searches, so that the next to a depth or node count is a new engine's."""
        self._alone(self._clear)

    def _clear(self) -> None:
        self._thought, self._thinker = None, get_ident()
        if self._searcher:
            self._searcher.forget_scores()
            self._is_cleared = True

    def _alone(self, work: Callable[[], T]) -> T:
        return self._exclusive.run(work, recover=self._start_afresh)

    def _start_afresh(self) -> None:
        """Work that was broken off may have left anything half done, in the kernel or in Python."""
        self._searcher = self._thought = None

    def _in_slices(self, answers: Iterator[T]) -> Generator[T, None, None]:
        while (answer := self._alone(lambda: next(answers, None))) is not None:
            yield answer

    def _analyses(self, position: Board | Game, limits: Limits) -> Iterator[Analysis]:
        thought = self._think(position, limits, to_play=bool(limits.average))
        for _ in self._steps(thought) if thought else [None]:
            yield self._report(position, thought)

    def _choices(self, position: Board | Game, limits: Limits) -> Iterator[Move]:
        board = _node_of(position).board
        if len(board.distinct_moves()) == 1:
            yield board.legal_moves()[0]
        elif moves := self.book_moves(board):
            yield choice(moves)
        elif thought := self._think(position, limits.bounded(), to_play=True):
            for _ in self._steps(thought):
                yield thought.best_move()
        else:
            yield self._report(position, None).best.move

    def _steps(self, thought: Thought) -> Iterator[None]:
        """Think until another search begins. If another thread began it, that is a fault."""
        for _ in thought.steps():
            yield
            if self._thought is not thought:
                if self._thinker != get_ident():
                    raise SharedEngineError
                return

    def _report(self, position: Board | Game, thought: Thought | None) -> Analysis:
        if not thought:
            return Analysis(_node_of(position).board, 0, 0, 0.0, ())
        analysis = thought.analysis()
        book = self.book_moves(analysis.board)
        lines = tuple(line._replace(book=line.move in book) for line in analysis.lines)
        return analysis._replace(lines=lines)

    def _think(
        self, position: Board | Game, limits: Limits, to_play: bool = False
    ) -> Thought | None:
        """Begin a search, unless the side to move has lost."""
        limits.check()
        node, self._thought, self._thinker = _node_of(position), None, get_ident()
        if not node.board.legal_moves():
            return None
        # A phone may refuse the search's or the solver's addresses, though few would be used.
        with suppress(MemoryError):
            self._thought = self._new_thought(node, limits, to_play)
        if not self._thought:
            self._shrink()
            self._thought = self._new_thought(node, limits, to_play)
        return self._thought

    def _new_thought(self, node: Node, limits: Limits, to_play: bool) -> Thought:
        # These bring in the compiler, which those who want only the rules should not wait for.
        from crownhead.engine.searcher import Searcher, compiled_crew
        from crownhead.engine.thought import Thought

        rules = node.board.rules
        if not self._searcher or self._searcher.rules != rules:
            self._searcher = None  # Its memory can go before the next is made.
            crew = compiled_crew(rules, self._threads, self._memory, self._background)
            self._searcher = Searcher(rules, crew, self._loader, self._learned, self._tables)
            self._searcher.prepare()
        elif self._is_cleared and limits.is_counted:  # No other search gains by loading them again.
            self._searcher.forget_proofs_and_tables()
        self._is_cleared = False
        return Thought(self._searcher, node, limits, to_play)

    def _shrink(self) -> None:
        from crownhead.engine.searcher import log

        log.warning("memory is short: the engine has one thread and its smallest hash table")
        self._searcher, self._threads, self._memory, self._background = None, 1, LEAST_MEMORY, False


def _check_range(name: str, value: int, least: int, most: int) -> None:
    if not (isinstance(value, int) and least <= value <= most):
        raise CrownheadError(
            "engine_setting",
            "{name} must be a whole number from {least} to {most}",
            name=name,
            least=least,
            most=most,
        )


def _node_of(position: Board | Game) -> Node:
    if not isinstance(position, Board | Game):
        raise TypeError(
            f"an Engine searches a Board or a Game, not {type(position).__name__}:"
            " write Board.from_fen(fen) for a position"
        )
    return position.node if isinstance(position, Game) else Node(position)
