"""Ranks the moves of a position inside the tables.

Knowing a win is not winning it. With four pieces or fewer the fastest win leads the way; with
more, the quickest capture or man's move that keeps the win, which also restarts the draw count.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from crownhead.engine.tables.advice import Advice, Verdict
from crownhead.engine.tables.shelf import Loader
from crownhead.engine.tables.slices import Ending
from crownhead.engine.tables.solver import Solver
from crownhead.kernel import SOLVER_WORDS
from crownhead.rules.board import Board
from crownhead.rules.game import QUIET_PLY_LIMIT, Node
from crownhead.rules.move import Move

EXACT_PIECES = 4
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

    def study(self, node: Node) -> Iterator[dict[int, Advice]]:
        options: list[Option] = []
        for move, after in _successors(node):
            while not (verdict := self._verdict_after(after.board)):
                if not self._solver.shelf.load_missed():
                    return
                yield {}
            options.append(Option(move, after, verdict, (move,)))
        if not options:
            return
        room = QUIET_PLY_LIMIT[self._size] - node.quiet_plies
        best = min((option.verdict for option in options), key=VERDICTS.index)
        leaders = [option for option in options if option.verdict == best]
        for option in leaders:
            option.lets_game_end_drawn = _lets_game_end_drawn(option)

        stages = [self._find_pitfalls(leaders)] if best == "draw" else []
        stages += [self._find_lengths(leaders), self._find_progress(node.board, leaders, room)]
        stages += [self._find_lengths([option for option in options if option.verdict != best])]
        advice = _ranked(options, room)
        for stage in stages:
            yield advice
            for _ in stage:
                yield advice
            advice = _ranked(options, room)
        yield advice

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

    def _find_lengths(self, options: list[Option]) -> Iterator[None]:
        solver = self._solver
        for option in options:
            board = option.after.board
            fewer, more = sorted((board.black.bit_count(), board.white.bit_count()))
            if option.verdict == "draw" or fewer + more > EXACT_PIECES:
                continue
            if fewer:
                yield from (None for _ in solver.solve_exactly(Ending(self._size, more, fewer)))
            line = [option.move]
            while moves := board.legal_moves():
                bits = solver.call(solver.solve.perfect_move, *board.position)
                line.append(next(move for move in moves if move.bits == bits))
                board = board.play_unchecked(line[-1])
            option.pv, option.plies = tuple(line), len(line)
            yield

    def _find_progress(self, board: Board, options: list[Option], room: int) -> Iterator[None]:
        winning = options[0].verdict == "win"
        exact = all(option.plies for option in options)
        if len(options) == 1 or options[0].verdict == "draw":
            return
        if exact and (min if winning else max)(option.plies or 0 for option in options) <= room:
            return
        gift_cost = 0 if exact else GIFT_COST
        for option in options:
            if not option.after.quiet_plies:
                gift = gift_cost * self._is_gift(option.after.board)
                option.to_progress = 1 + gift if winning else 2
        king_moves = [option for option in options if option.after.quiet_plies]
        at_once = winning and not exact and any(option.to_progress == 1 for option in options)
        if at_once or not king_moves:
            return

        solver, (own, other, kings, side) = self._solver, board.position
        turned = solver.module("endgame.index").turned
        sides = [
            (turned(pieces & ~kings) if white else pieces & ~kings, (pieces & kings).bit_count())
            for pieces, white in ((own, side), (other, 1 - side))
        ]
        rosters = [solver.armies.LOSER, solver.armies.WINNER]
        if not winning:
            sides.reverse()
            rosters.reverse()
        for step in solver.solve_progress(sides[0], sides[1], gift_cost):
            if step.stage == "waiting":
                return
            yield
        for option in king_moves:
            position = option.after.board.position
            option.to_progress = 1 + solver.call(solver.solve.distance_in, *rosters, *position)

    def _is_gift(self, board: Board) -> bool:
        return bool(self._solver.call(self._solver.progress.is_gift, *board.position))


def _successors(node: Node) -> list[tuple[Move, Node]]:
    """Return one route of each move, and where it leads, without adding to the game."""
    moves = {move.bits: move for move in reversed(node.board.legal_moves())}
    return [(move, Node(node.board.play_unchecked(move), move, node)) for move in moves.values()]


def _lets_game_end_drawn(option: Option) -> bool:
    """Whether the rules call a draw after the move, or, in a won game, after some reply."""
    nodes = [option.after]
    if option.verdict == "win":
        nodes += [reply for _, reply in _successors(option.after)]
    return any((outcome := node.outcome) and not outcome.winner for node in nodes)


def _preference(option: Option, room: int) -> tuple[float, ...]:
    """Return a key that is least for the best move of a verdict."""
    never = 1000
    if option.verdict == "draw":
        return option.lets_game_end_drawn, -option.pitfalls
    outlasts_count = (option.to_progress or 0) > room
    if option.verdict == "win":
        length = option.plies or never + (option.to_progress or never)
        return option.lets_game_end_drawn, outlasts_count, length
    length = option.plies or never + (option.to_progress or 0)
    return not option.lets_game_end_drawn, not outlasts_count, -length


def _ranked(options: list[Option], room: int) -> dict[int, Advice]:
    keys = [(VERDICTS.index(option.verdict), _preference(option, room)) for option in options]
    order = sorted(set(keys))
    return {
        option.move.bits: Advice(option.verdict, option.plies, option.pv, order.index(key))
        for option, key in zip(options, keys, strict=True)
    }
