"""Ranks the moves of a position inside the tables.

Knowing a win is not winning it. With four pieces or fewer, or five kings, the fastest win leads
the way. Otherwise it is the quickest capture or man's move that keeps the win, which also restarts
the draw count.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from time import perf_counter

from crownhead.engine.analysis import Verdict
from crownhead.engine.loading import Loader
from crownhead.engine.tables.advice import Advice
from crownhead.engine.tables.slices import EXACT_PIECES, Ending
from crownhead.engine.tables.solver import Solver, Step
from crownhead.kernel import SOLVER_WORDS
from crownhead.rules.board import Board
from crownhead.rules.game import QUIET_PLY_LIMIT, Node
from crownhead.rules.move import Move
from crownhead.rules.side import Side

SLICE_SECONDS = 0.01
EXACT_KINGS = 5
GIFT_COST = 16
"""Giving a piece away is progress too, but a player would rather take this many plies longer."""

VERDICTS: tuple[Verdict, ...] = ("win", "draw", "loss")
"""For a move, by the kernel's verdict for the player who must answer it, from `LOSS` up."""


@dataclass
class Option:
    move: Move
    after: Node
    verdict: Verdict
    pv: tuple[Move, ...]
    is_gift: bool
    """Whether the reply can take a piece for nothing."""
    plies: int | None = None
    to_progress: int | None = None
    """The plies, this one included, until the draw count restarts or the game ends."""
    pitfalls: float = 0
    """After a drawing move, the share of plausible replies that lose."""
    lets_game_end_drawn: bool = False


class Adviser:
    def __init__(self, size: int, loader: Loader) -> None:
        self._size = size
        self._solver = Solver(size, SOLVER_WORDS, loader)

    def study(self, node: Node, best_only: bool = False) -> Iterator[dict[int, Advice]]:
        self._solver.shelf.make_room(node.board)
        options: list[Option] = []
        for move, after in _successors(node):
            while not (verdict := self._verdict_after(after.board)):
                if not self._solver.shelf.load_missed():
                    return
                yield {}
            options.append(Option(move, after, verdict, (move,), self._is_gift(after.board)))
        if not options:
            return
        room = QUIET_PLY_LIMIT[self._size] - node.quiet_plies
        best = min((option.verdict for option in options), key=VERDICTS.index)
        leaders = [option for option in options if option.verdict == best]
        for option in leaders:
            option.lets_game_end_drawn = _lets_game_end_drawn(option)

        if best == "draw":
            stages = [self._find_pitfalls(leaders)]
        else:
            stages = [
                self._find_lengths(node.board, leaders, EXACT_KINGS),
                self._find_progress(node.board, leaders, room),
            ]
        if not best_only:
            others = [option for option in options if option.verdict != best]
            stages.append(self._find_lengths(node.board, others, EXACT_PIECES))
        yield _ranked(options, room)
        for stage in stages:
            advice, due = _ranked(options, room), perf_counter() + SLICE_SECONDS
            for _ in stage:
                if perf_counter() >= due:
                    yield advice
                    due = perf_counter() + SLICE_SECONDS
        yield _ranked(options, room)

    def _verdict_after(self, board: Board) -> Verdict | None:
        """Return the verdict for the side that has just moved."""
        probe = self._solver.probe
        found = self._solver.call(probe.verdict, *board.position, 0)
        return None if found == probe.UNKNOWN else VERDICTS[found - probe.LOSS]

    def _find_pitfalls(self, options: list[Option]) -> Iterator[None]:
        """A reply that plainly hangs a piece is no pitfall, so it counts for nothing."""
        for option in options if len(options) > 1 else ():
            plausible = losing = 0
            for _, reply in _successors(option.after):
                while not (verdict := self._verdict_after(reply.board)):
                    if not self._solver.shelf.load_missed():
                        return
                    yield
                if verdict != "loss" or not self._is_gift(reply.board):
                    plausible, losing = plausible + 1, losing + (verdict == "loss")
            option.pitfalls = losing / max(plausible, 1)
            yield

    def _find_lengths(self, root: Board, options: list[Option], most_kings: int) -> Iterator[None]:
        """Find perfect lines with few pieces, or with no men and up to `most_kings` kings."""
        solver, men = self._solver, self._men_of(root)
        for option in options:
            board = option.after.board
            pieces = sum(_material(board))
            most = most_kings if board.kings.bit_count() == pieces else EXACT_PIECES
            if option.verdict == "draw" or pieces > most:
                continue
            winner = board.turn.opponent if option.verdict == "win" else board.turn
            yield from self._solve_to_the_end(board, winner, men[Side.BLACK] | men[Side.WHITE])
            line = [option.move]
            while moves := board.legal_moves():
                few = sum(_material(board)) <= EXACT_PIECES
                rosters = _material(board) if few else self._held_rosters(board, winner)
                bits = solver.call(solver.solve.perfect_move, *rosters, *board.position)
                line.append(next(move for move in moves if move.bits == bits))
                board = board.play_unchecked(line[-1])
            option.pv, option.plies = tuple(line), len(line)
            yield

    def _solve_to_the_end(self, board: Board, winner: Side, men: int) -> Iterator[None]:
        solver, (fewer, more) = self._solver, sorted(_material(board))
        if not fewer:
            return
        *smaller, ending = Ending(self._size, more, fewer).lineage()
        for part in smaller:
            yield from (None for _ in solver.solve_exactly(part, men))
        if ending.pieces <= EXACT_PIECES:
            steps, rosters = solver.solve_exactly(ending, men), _material(board)
        else:
            steps = self._hold_men(board, winner, solver.progress.TO_THE_END)
            rosters = self._held_rosters(board, winner)
        for step in steps:
            # The sweeps find the short distances first, so they need go no further than this one.
            if step.stage == "sweeping" and step.amount > self._distance(rosters, board):
                return
            yield

    def _distance(self, rosters: tuple[int, int], board: Board) -> int:
        return int(self._solver.call(self._solver.solve.distance_in, *rosters, *board.position))

    def _find_progress(self, board: Board, options: list[Option], room: int) -> Iterator[None]:
        """Find distances to progress, unless there is no choice or the perfect line will do."""
        winning = options[0].verdict == "win"
        exact = all(option.plies for option in options)
        if len(options) == 1:
            return
        if exact and (min if winning else max)(option.plies or 0 for option in options) <= room:
            return
        gift_cost = 0 if exact else GIFT_COST
        for option in options:
            if not option.after.quiet_plies:
                option.to_progress = 1 + gift_cost * option.is_gift if winning else 2
        king_moves = [option for option in options if option.after.quiet_plies]
        at_once = winning and not exact and any(option.to_progress == 1 for option in options)
        if at_once or not king_moves:
            return
        winner = board.turn if winning else board.turn.opponent
        for step in self._hold_men(board, winner, gift_cost):
            if step.stage == "waiting":
                return
            yield
        for option in king_moves:
            after = option.after.board
            option.to_progress = 1 + self._distance(self._held_rosters(after, winner), after)

    def _hold_men(self, board: Board, winner: Side, gift_cost: int) -> Iterator[Step]:
        men, pieces = self._men_of(board), {Side.BLACK: board.black, Side.WHITE: board.white}
        armies = {side: (men[side], (pieces[side] & board.kings).bit_count()) for side in Side}
        return self._solver.solve_progress(armies[winner], armies[winner.opponent], gift_cost)

    def _men_of(self, board: Board) -> dict[Side, int]:
        """Return each side's men, as Black's."""
        turned, men = self._solver.module("endgame.index").turned, ~board.kings
        return {Side.BLACK: board.black & men, Side.WHITE: turned(board.white & men)}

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


def _successors(node: Node) -> list[tuple[Move, Node]]:
    """Return one route of each move, and where it leads, without adding to the game."""
    moves = node.board.distinct_moves()
    return [(move, Node(node.board.play_unchecked(move), move, node)) for move in moves]


def _lets_game_end_drawn(option: Option) -> bool:
    """Whether the rules call a draw after the move, or, in a won game, after some reply."""
    nodes = [option.after]
    if option.verdict == "win":
        nodes += [reply for _, reply in _successors(option.after)]
    return any((outcome := node.outcome) and not outcome.winner for node in nodes)


def _tier(option: Option, room: int) -> tuple[int, bool, bool]:
    """Return a key that is least for the best result, as the rules of the game will call it."""
    ends_drawn, outlasts_count = option.lets_game_end_drawn, (option.to_progress or 0) > room
    if option.verdict == "loss":
        ends_drawn, outlasts_count = not ends_drawn, not outlasts_count
    return VERDICTS.index(option.verdict), ends_drawn, outlasts_count


def _preference(option: Option) -> tuple[float, ...]:
    """Return a key that is least for the best move of a tier."""
    if option.verdict == "draw":
        return -option.pitfalls, option.is_gift
    if option.verdict == "win":
        return option.plies or inf, option.to_progress or inf
    return -(option.plies or inf), -(option.to_progress or 0)


def _ranked(options: list[Option], room: int) -> dict[int, Advice]:
    keys = [(_tier(option, room), _preference(option)) for option in options]
    tiers, ranks = sorted({tier for tier, _ in keys}), sorted(set(keys))
    return {
        option.move.bits: Advice(
            option.verdict, option.plies, option.pv, tiers.index(key[0]), ranks.index(key)
        )
        for option, key in zip(options, keys, strict=True)
    }
