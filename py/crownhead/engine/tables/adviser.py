"""Ranks the moves of a position inside the tables.

Knowing a win is not winning it. With four pieces or fewer, or five kings, the fastest win leads
the way. Otherwise it is the quickest capture or man's move that keeps the win, which also restarts
the draw count. That same distance says whether the count leaves time for the win, except where the
rules also limit endings, which takes a search.
"""

from collections.abc import Iterator
from functools import reduce
from math import inf
from operator import or_
from time import perf_counter

from crownhead.engine.analysis import Verdict
from crownhead.engine.loading import Loader
from crownhead.engine.tables.advice import Advice
from crownhead.engine.tables.options import (
    VERDICTS,
    Option,
    is_out_of_reach,
    lets_game_end_drawn,
    plies_left,
    ranked,
    repeated_positions,
    successors,
)
from crownhead.engine.tables.slices import EXACT_PIECES, Ending
from crownhead.engine.tables.solver import Run, Solver
from crownhead.kernel import SOLVER_WORDS
from crownhead.rules.board import Board
from crownhead.rules.game import Node
from crownhead.rules.move import Move
from crownhead.rules.ruleset import Rules
from crownhead.rules.side import Side

SLICE_SECONDS = 0.01
EXACT_KINGS = 5
GIFT_COST = 16
"""Giving a piece away is progress too, but a player would rather take this many plies longer."""


class Adviser:
    def __init__(self, rules: Rules, loader: Loader) -> None:
        self._rules = rules
        self._solver = Solver(rules, SOLVER_WORDS, loader)

    def clear(self) -> None:
        """Forget the one thing that sways later advice. Solved endings only make it come sooner."""
        self._solver.run = None

    def study(
        self, node: Node, best_only: bool = False, deadline: float = inf
    ) -> Iterator[dict[int, Advice]]:
        """See `Tables.study`."""
        self._solver.shelf.make_room(node.board)
        options: list[Option] = []
        for move, after in successors(node):
            while not (verdict := self._verdict_after(after.board)):
                if not self._solver.shelf.load_missed():
                    return
                yield {}
            options.append(Option(move, after, verdict, (move,), self._is_gift(after.board)))
        if not options:
            return
        for option in options:
            option.lets_game_end_drawn = lets_game_end_drawn(option)
        yield (advice := ranked(node, options))
        for stage in self._stages(node, options, best_only):
            due = min(perf_counter() + SLICE_SECONDS, deadline)
            for _ in stage:
                if perf_counter() >= due:
                    yield advice
                    due = min(perf_counter() + SLICE_SECONDS, deadline)
            yield (advice := ranked(node, options))

    def _stages(
        self, node: Node, options: list[Option], best_only: bool
    ) -> Iterator[Iterator[None]]:
        """Yield the work that is left once the verdicts are known, the most pressing first."""
        best = min((option.verdict for option in options), key=VERDICTS.index)
        leaders = [option for option in options if option.verdict == best]
        if best == "draw":
            yield self._find_pitfalls(leaders)
        elif self._rules.limits_endings:
            yield self._find_distances(leaders, node.board)
            yield self._find_reach(node, leaders)
            if not best_only:
                yield self._find_lengths(leaders, node.board, EXACT_PIECES)
        else:
            if sum(_material(node.board)) <= EXACT_PIECES:
                yield self._find_reach(node, leaders)
            yield self._find_lengths(leaders, node.board, EXACT_KINGS)
            if not all(option.plies for option in leaders):
                yield self._find_way(node, leaders)
            if not (best_only and _has_way_at_once(leaders)):
                yield self._find_reach(node, leaders)
        if best != "loss" and not best_only:
            losers = [option for option in options if option.verdict == "loss"]
            yield self._find_lengths(losers, node.board, EXACT_PIECES)
            yield self._find_reach(node, losers)

    def _verdict_after(self, board: Board) -> Verdict | None:
        """Return the verdict for the side that has just moved."""
        probe = self._solver.probe
        found = self._solver.call(probe.verdict, *board.position, 0)
        return None if found == probe.UNKNOWN else VERDICTS[found - probe.LOSS]

    def _find_pitfalls(self, options: list[Option]) -> Iterator[None]:
        """A reply that plainly hangs a piece is no pitfall, so it counts for nothing."""
        for option in options if len(options) > 1 else ():
            plausible = losing = 0
            for _, reply in successors(option.after):
                while not (verdict := self._verdict_after(reply.board)):
                    if not self._solver.shelf.load_missed():
                        return
                    yield
                if verdict != "loss" or not self._is_gift(reply.board):
                    plausible, losing = plausible + 1, losing + (verdict == "loss")
            option.pitfalls = losing / max(plausible, 1)
            yield

    def _find_distances(self, options: list[Option], root: Board) -> Iterator[None]:
        """Find lengths without their lines, which are slow to spell out where kings fly."""
        men = self._all_men(root, options)
        for option in options:
            board, rest = option.after.board, 0
            yield from self._solve_to_the_end(board, option.winner, men)
            if all(_material(board)):
                rest = self._distance(_material(board), board)
            option.plies = 1 + rest
            yield

    def _find_lengths(self, options: list[Option], root: Board, most_kings: int) -> Iterator[None]:
        """Find perfect lines with few pieces, or with no men and up to `most_kings` kings."""
        men = self._all_men(root, options)
        perfect_moves: dict[Board, Move] = {}  # The lines soon run together.
        for option in options:
            board = option.after.board
            pieces = sum(_material(board))
            most = most_kings if board.kings.bit_count() == pieces else EXACT_PIECES
            if pieces > most:
                continue
            winner = option.winner
            yield from self._solve_to_the_end(board, winner, men)
            line = [option.move]
            while board in perfect_moves or board.legal_moves():
                if board not in perfect_moves:
                    perfect_moves[board] = self._perfect_move(board, winner)
                line.append(perfect_moves[board])
                board = board.play_unchecked(line[-1])
            option.pv, option.plies = tuple(line), len(line)
            yield

    def _perfect_move(self, board: Board, winner: Side) -> Move:
        few = sum(_material(board)) <= EXACT_PIECES
        rosters = _material(board) if few else self._held_rosters(board, winner)
        bits = self._solver.call(self._solver.solve.perfect_move, *rosters, *board.position)
        return next(move for move in board.legal_moves() if move.bits == bits)

    def _solve_to_the_end(self, board: Board, winner: Side, men: int) -> Iterator[None]:
        solver = self._solver
        if not all(_material(board)):
            return
        *smaller, ending = _ending_of(board).lineage()
        for part in smaller:
            yield from (None for _ in solver.solve_exactly(part, men))
        if ending.pieces <= EXACT_PIECES:
            steps, rosters = solver.solve_exactly(ending, men), _material(board)
        else:
            run = Run(*self._armies(board, winner), solver.progress.TO_THE_END)
            steps = solver.solve_progress(run)
            rosters = self._held_rosters(board, winner)
        last = None
        for step in steps:
            # The sweeps find the short distances first, so they need go no further than this one.
            is_new_ply, last = step.stage == "sweeping" and step != last, step
            if is_new_ply and step.amount > self._distance(rosters, board):
                return
            yield

    def _distance(self, rosters: tuple[int, int], board: Board) -> int:
        return int(self._solver.call(self._solver.solve.distance_in, *rosters, *board.position))

    def _find_way(self, node: Node, options: list[Option]) -> Iterator[None]:
        """Find the distances to progress that guide play where no perfect line does."""
        _count_progress_at_once(options, GIFT_COST)
        if len(options) == 1 or _has_way_at_once(options):
            return
        run = self._run(node, options[0].winner)
        # Once the count presses, the plain distances are kept from move to move, and have to do.
        if self._solver.run != run:
            run = run._replace(gift_cost=GIFT_COST)
        yield from self._measure_run(node, options, run)

    def _find_reach(self, node: Node, options: list[Option]) -> Iterator[None]:
        """Find whether the count and the repeated positions leave time for a win."""
        in_doubt = [option for option in options if is_out_of_reach(node, option) is None]
        if in_doubt and self._rules.limits_endings:
            yield from self._search_reach(node, in_doubt)
        elif in_doubt:
            yield from self._measure_run(node, options, self._run(node, options[0].winner))

    def _search_reach(self, node: Node, options: list[Option]) -> Iterator[None]:
        solver, repeated = self._solver, repeated_positions(node)
        men = self._all_men(node.board, options)
        for ending in _ending_of(node.board).lineage():
            yield from (None for _ in solver.solve_exactly(ending, men))
        for option in options:
            option.out_of_reach = yield from solver.is_too_late(option.after, repeated)
            yield

    def _measure_run(self, node: Node, options: list[Option], run: Run) -> Iterator[None]:
        king_moves = [option for option in options if option.after.quiet_plies]
        for step in self._solver.solve_progress(run) if king_moves else ():
            if step.stage == "waiting":
                return
            yield
        _count_progress_at_once(options, run.gift_cost)
        for option in king_moves:
            after = option.after.board
            option.to_progress = 1 + self._distance(self._held_rosters(after, option.winner), after)
            is_late = option.to_progress > plies_left(node)
            if not (is_late and run.gift_cost):  # A gift might yet be in time.
                option.out_of_reach = is_late

    def _run(self, node: Node, winner: Side) -> Run:
        mover_moves_last = plies_left(node) % 2 == 1
        return Run(
            *self._armies(node.board, winner),
            loser_moves_last=mover_moves_last != (node.board.turn is winner),
            repeated=frozenset(
                (*self._held_rosters(board, winner), *board.position)
                for board in repeated_positions(node)
            ),
        )

    def _armies(self, board: Board, winner: Side) -> tuple[tuple[int, int], tuple[int, int]]:
        men, pieces = self._men_of(board), {Side.BLACK: board.black, Side.WHITE: board.white}
        armies = {side: (men[side], (pieces[side] & board.kings).bit_count()) for side in Side}
        return armies[winner], armies[winner.opponent]

    def _men_of(self, board: Board) -> dict[Side, int]:
        """Return each side's men, as Black's."""
        turned, men = self._solver.module("endgame.index").turned, ~board.kings
        return {Side.BLACK: board.black & men, Side.WHITE: turned(board.white & men)}

    def _all_men(self, root: Board, options: list[Option]) -> int:
        """Return both sides' men, as Black's, before and after moves that may take backward."""
        boards = root, *(option.after.board for option in options)
        return reduce(or_, (men for board in boards for men in self._men_of(board).values()))

    def _held_rosters(self, board: Board, winner: Side) -> tuple[int, int]:
        armies = self._solver.armies
        return (
            (armies.WINNER, armies.LOSER) if board.turn is winner else (armies.LOSER, armies.WINNER)
        )

    def _is_gift(self, board: Board) -> bool:
        return bool(self._solver.call(self._solver.progress.is_gift, *board.position))


def _material(board: Board) -> tuple[int, int]:
    own, other, _, _ = board.position
    return own.bit_count(), other.bit_count()


def _ending_of(board: Board) -> Ending:
    return Ending(board.rules, max(_material(board)), min(_material(board)))


def _count_progress_at_once(options: list[Option], gift_cost: int) -> None:
    for option in options:
        if not option.after.quiet_plies:
            option.to_progress = 1 + gift_cost * option.is_gift if option.verdict == "win" else 2


def _has_way_at_once(options: list[Option]) -> bool:
    """Whether a win is kept by a capture or a man's move that gives nothing away."""
    return any(
        option.verdict == "win" and not (option.after.quiet_plies or option.is_gift)
        for option in options
    )
