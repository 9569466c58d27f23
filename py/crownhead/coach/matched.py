"""The matched opponent, which plays at any rating from Novice's strength to Master's.

It errs as people do, by not looking far enough. It never picks a move that it can see is bad.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from crownhead import Board, Game, Move, Node, Side
from crownhead.coach.rating import STRONGEST, WEAKEST
from crownhead.engine.classic import terms
from crownhead.engine.levels import MAN, OPENING_WHIM, Level, Opponent, is_opening
from crownhead.engine.tables.slices import EXACT_PIECES


class Rung(NamedTuple):
    rating: int
    sight: Literal["own move", "moved piece", "replies", "classic", "learned", "master"]
    """What it looks at, or which evaluation it searches with."""
    plies: int = 0


LEARNED_FROM = 1800
LADDER = (
    Rung(WEAKEST, "own move"),
    Rung(750, "moved piece"),
    Rung(1000, "replies"),
    Rung(1250, "classic", plies=1),
    Rung(1450, "classic", plies=2),
    Rung(LEARNED_FROM, "classic", plies=5),
    # The two evaluations meet at about one strength, as a page has room for one engine at a time.
    Rung(LEARNED_FROM, "learned", plies=1),
    Rung(2000, "learned", plies=2),
    Rung(2250, "learned", plies=4),
    Rung(2500, "learned", plies=8),
    Rung(2650, "learned", plies=14),
    Rung(STRONGEST, "master"),
)
"""Between two rungs, each move is played on one of them: the nearer, the more often."""

WHIM = 12
"""The most random points that are added to a move's score, so that games differ."""
OVERLOOKED = 0.4
"""The share of optional jumps that the weakest rung does not notice."""
PATIENCE_PLIES = 6
"""After so many king moves in a row, even the weakest gets on with a won game."""
PLAIN_LEAD = 3 * MAN
"""What a rung that does not search needs, to notice that an ending is won."""
FINISHING_NODES, MOST_FINISHING_NODES = 20_000, 400_000
"""It looks that much harder for each ply that brings no progress."""


@dataclass
class Matched:
    """`opponent` lends its engines, its chance and its limits."""

    opponent: Opponent
    rating: int

    def choose(self, game: Game) -> Move:
        """Return a move in a game that is not over."""
        *_, move = self.think(game)
        return move

    def think(self, game: Game) -> Iterator[Move]:
        """Yield a provisional move every few milliseconds. The last is the choice."""
        opponent, rung, moves = self.opponent, self._rung(), game.board.distinct_moves()
        if len(moves) == 1:
            return iter(moves)
        if rung.sight == "master":
            return opponent.think(game, Level.MASTER)
        if _is_finishing(game.node, rung):
            nodes = min(FINISHING_NODES * (1 + game.node.quiet_plies), MOST_FINISHING_NODES)
            return opponent.engine("learned").choose(game, nodes=nodes, time=opponent.seconds)
        if rung.sight == "learned":
            return opponent.best(opponent.engine("learned"), game, opponent.seconds, rung.plies)
        if rung.sight == "classic":
            search = opponent.engine("classic").search(game, depth=rung.plies)
            return opponent.pick(search, OPENING_WHIM if is_opening(game) else WHIM)
        noticed = self._noticed(moves, rung)
        return iter([max(noticed, key=lambda move: self._appeal(game.board, move, rung))])

    def _rung(self) -> Rung:
        above = bisect_right(LADDER, self.rating, key=lambda rung: rung.rating)
        if above == len(LADDER):
            return LADDER[-1]
        lower, upper = LADDER[above - 1], LADDER[above]
        is_sharp = self.opponent.random.uniform(lower.rating, upper.rating) < self.rating
        return upper if is_sharp else lower

    def _noticed(self, moves: Sequence[Move], rung: Rung) -> Sequence[Move]:
        """Where jumps are optional, nothing points them out, and the weakest overlooks some."""
        steps = [move for move in moves if not move.captures]
        may_overlook = rung.sight == "own move" and 0 < len(steps) < len(moves)
        return steps if may_overlook and self.opponent.random.random() < OVERLOOKED else moves

    def _appeal(self, board: Board, move: Move, rung: Rung) -> float:
        """Judge a move with no search, by as much of the reply as the rung looks at."""
        after = board.play_unchecked(move)
        points = sum(term[board.turn] - term[after.turn] for term in terms(after).values())
        if rung.sight == "moved piece":
            points -= MAN * any(move.path[-1] in reply.captures for reply in after.legal_moves())
        elif rung.sight == "replies":
            points -= MAN * max((len(reply.captures) for reply in after.legal_moves()), default=0)
        return points + self.opponent.random.uniform(0, 2 * WHIM)


def material_lead(board: Board, side: Side) -> int:
    """Return a side's lead in points for men and kings, once the captures have been played out."""
    sign = 1 if side is board.turn else -1
    jumps = [move for move in board.distinct_moves() if move.captures]
    leads = [material_lead(board.play_unchecked(jump), board.turn) for jump in jumps]
    if not board.must_capture:
        points = terms(board)
        pieces = points["men"], points["kings"]
        leads.append(sum(term[board.turn] - term[board.turn.opponent] for term in pieces))
    return sign * max(leads)


def _is_finishing(node: Node, rung: Rung) -> bool:
    """Once begun it goes on, as the tables' shortest win may give the lead away."""
    while not _is_time_to_finish(node, rung):
        is_in_tables = (node.board.black | node.board.white).bit_count() <= EXACT_PIECES
        if not (is_in_tables and node.parent and node.parent.parent):
            return False
        node = node.parent.parent
    return True


def _is_time_to_finish(node: Node, rung: Rung) -> bool:
    """A short look cannot see how to finish most won endings, and would shuffle to a draw."""
    board = node.board
    defenders = board.white if board.turn is Side.BLACK else board.black
    if node.quiet_plies >= PATIENCE_PLIES:
        return material_lead(board, board.turn) >= MAN
    if rung.sight == "learned" or defenders.bit_count() >= board.size // 2:
        return False
    return material_lead(board, board.turn) >= (MAN if rung.plies else PLAIN_LEAD)
