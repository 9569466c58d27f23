"""Drives the kernel's solver, in steps short enough for a page to stay responsive."""

from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import Any, NamedTuple

from crownhead.compiler.machine import Compiled, Function
from crownhead.engine.loading import Loader
from crownhead.engine.tables.shelf import Shelf
from crownhead.engine.tables.slices import Ending
from crownhead.rules.board import Board
from crownhead.rules.game import Node
from crownhead.rules.ruleset import Rules

NOWHERE, ANYWHERE = 0, -1
SEEDED_AT_A_TIME = 1 << 11
SWEPT_AT_A_TIME = 1 << 18
SEARCHED_AT_A_TIME = 1 << 12


class Table(NamedTuple):
    mover: int
    opponent: int
    words: int

    def ranges(self, length: int) -> Iterator[tuple[int, int]]:
        return ((start, min(start + length, self.words)) for start in range(0, self.words, length))


class Step(NamedTuple):
    """How far solving has come."""

    stage: str
    """`seeding`, `sweeping`, or `waiting` for a slice that the loader does not have."""
    amount: int
    """The percentage seeded, or the ply being swept."""


class Run(NamedTuple):
    """A run of king moves to solve. A side is its men, as Black's, and its count of kings."""

    winner: tuple[int, int]
    loser: tuple[int, int]
    gift_cost: int = 0
    loser_moves_last: bool = False
    """Whether the loser has the last ply that the move count allows. A distance is then at most
    the plies left exactly when the winner can force progress in time."""
    repeated: frozenset[tuple[int, ...]] = frozenset()
    """The positions that draw if they come again, each after its mover's and opponent's roster."""


def solver_functions(rules: Rules, words: int) -> tuple[Function, ...]:
    armies, probe, progress, reach, solve = (
        rules.kernel(f"endgame.{name}", SOLVER_WORDS=words)
        for name in ("armies", "probe", "progress", "reach", "solve")
    )
    return (
        *(armies.fill_roster, probe.install, probe.uninstall_all, probe.verdict, progress.is_gift),
        *(solve.place, solve.seed, solve.sweep, solve.distance_in, solve.perfect_move),
        *((reach.allow, reach.length) if rules.limits_endings else (solve.declare_drawn,)),
    )


class Solver:
    """An instance of the kernel, with room for `words` times 64 positions."""

    def __init__(self, rules: Rules, words: int, loader: Loader, *more: tuple[str, str]) -> None:
        """`more` names further kernel functions to compile, by module."""
        self._men_take_backward = rules.men_take_backward
        self.module = partial(rules.kernel, SOLVER_WORDS=words)
        self.armies, self.probe = self.module("endgame.armies"), self.module("endgame.probe")
        self.solve, self.progress = self.module("endgame.solve"), self.module("endgame.progress")
        self.machine = Compiled(
            *solver_functions(rules, words),
            *(getattr(self.module(module), name) for module, name in more),
        )
        self.call: Callable[..., Any] = self.machine.call
        self.shelf = Shelf(rules, self.machine, self.probe, loader)
        self.tables: dict[Ending, list[Table]] = {}
        self._solving: dict[Ending, Iterator[Step]] = {}
        self.run: Run | None = None
        """The one that was solved last, or is being solved."""
        self._running: Iterator[Step] = iter(())
        self._words, self._words_used, self._rosters = words, 0, 0
        self._reach = NOWHERE

    def solve_exactly(self, ending: Ending, men: int = ANYWHERE) -> Iterator[Step]:
        """Find every distance to the end of the game, once the smaller endings are solved.

        `men` are those of both sides, each seen as Black's. Work that is broken off is kept.
        Nothing builds on the largest endings, so one of those keeps its memory only until another
        ending needs it.
        """
        self._cover(men)
        if ending not in self._solving:
            self._solving = {e: steps for e, steps in self._solving.items() if not e.is_largest}
            self._solving[ending] = self._exactly(ending)
        yield from _lend(self._solving[ending])

    def solve_progress(self, run: Run) -> Iterator[Step]:
        """Find the distances to progress. Work that is broken off is kept, until another run."""
        if run != self.run:
            self.run, self._running = run, self._to_progress(run)
        yield from _lend(self._running)

    def is_too_late(self, node: Node, repeated: list[Board]) -> Generator[None, None, bool]:
        """Find whether rules that limit endings draw a decided position, whose ending is solved."""
        reach, key_of = self.module("endgame.reach"), self.module("hashing").key_of
        keys, counts = (
            [key_of(*board.position) for board in repeated],
            (node.quiet_plies, node.countdowns),
        )
        while True:
            self.machine.write(reach.REPEATED, keys)
            self.call(reach.allow, SEARCHED_AT_A_TIME, len(keys))
            plies = self.call(reach.length, *node.board.position, *counts, 0)
            if plies != reach.UNSETTLED:
                return bool(plies == self.progress.DRAWN)
            yield

    def _cover(self, men: int) -> None:
        """Men never step back, so the first solution is only for the squares ahead of them.

        A man elsewhere means starting again, and then for every square, so that it happens once.
        """
        if self.armies.reach_of(men) & ~self._reach:
            self._reach = self.armies.reach_of(ANYWHERE if self._solving else men)
            self._solving, self._words_used, self._rosters = {}, 0, 0

    def _exactly(self, ending: Ending) -> Iterator[Step]:
        # A man that takes backward leaves its reach, but only for a smaller ending.
        may_stray = self._men_take_backward and self._reach != NOWHERE
        widest = self.armies.reach_of(ANYWHERE) if may_stray else self._reach
        while self._rosters < ending.more:
            self._rosters += 1
            self.call(self.armies.fill_roster, self._rosters, 0, self._rosters, widest)
        tables = self.tables[ending] = []
        end = self._words_used
        for mover, opponent in ending.tables:
            words = self.call(self.solve.place, mover, opponent, end)
            tables.append(Table(mover, opponent, words))
            end += words
        if not ending.is_largest:
            self._words_used = end
        longest = yield from self._seed(tables, self._reach if ending.is_largest else widest)
        yield from self._sweep(longest, even=tables, odd=tables)

    def _to_progress(self, run: Run) -> Iterator[Step]:
        self.machine.write(self.progress.GIFT_COST, [run.gift_cost])
        self.machine.write(self.progress.LOSERS_PROGRESS, [0 if run.loser_moves_last else 2])
        rosters = self.armies.WINNER, self.armies.LOSER
        for roster, side in zip(rosters, (run.winner, run.loser), strict=True):
            self.call(self.armies.fill_roster, roster, *side, NOWHERE)
        # These two lie at the far end of the memory, clear of the tables that are kept.
        tables, first_word = [], self._words
        for mover, opponent in rosters, rosters[::-1]:
            tables.append(Table(mover, opponent, self.call(self.solve.place, mover, opponent, 0)))
            first_word -= tables[-1].words
            self.call(self.solve.place, mover, opponent, first_word)
        longest = yield from self._seed(tables, run.winner[0] | run.loser[0])
        for position in run.repeated:
            self.call(self.solve.declare_drawn, *position)
        yield from self._sweep(longest, even=tables[1:], odd=tables[:1])

    def _seed(self, tables: list[Table], reach: int) -> Generator[Step, None, int]:
        longest, done, words = 0, 0, sum(table.words for table in tables)
        for table in tables:
            seed = partial(self.call, self.solve.seed, table.mover, table.opponent, reach)
            for start, stop in table.ranges(SEEDED_AT_A_TIME):
                while (plies := seed(start, stop)) == self.progress.MISSING:
                    came = self.shelf.load_missed()
                    yield Step("seeding" if came else "waiting", 100 * done // words)
                longest, done = max(longest, plies), done + stop - start
                yield Step("seeding", 100 * done // words)
        return longest

    def _sweep(self, longest_seed: int, even: list[Table], odd: list[Table]) -> Iterator[Step]:
        for ply in range(self.progress.DRAWN):
            found = 0
            for table in odd if ply % 2 else even:
                for span in table.ranges(SWEPT_AT_A_TIME):
                    found |= self.call(self.solve.sweep, table.mover, table.opponent, ply, *span)
                    yield Step("sweeping", ply)
            if not found and ply >= longest_seed:
                return
        raise OverflowError("a distance does not fit in a byte")


def _lend(steps: Iterator[Step]) -> Iterator[Step]:
    """Pass steps on, without closing their source when the borrower stops early."""
    while step := next(steps, None):
        yield step
