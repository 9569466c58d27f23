"""The time manager: a clock's share for a move, and that share's division among a thought's jobs.

`kernel.effort` then stops a clear choice short of the nodes that are allowed here.
"""

import sys
from math import inf
from time import perf_counter

from crownhead.engine.analysis import Limits
from crownhead.rules.board import Board

# A clock, as Hub gives one.
MOVES_TO_PLAN_FOR = 30
HARDEST_MOVE = 3
"""As a multiple of the average."""
MOST_OF_A_CLOCK = 0.7
LAG_SECONDS = 0.03
"""Between the end of a search and the client's reading of its clock."""
LEAST_SECONDS = 0.001

# A game with an average time for a move.
EARLY_SHARE = {8: 4.0, 10: 1.6}
"""Set so that a game between strong players comes to about the average."""
EARLY_MEN = {8: 16, 10: 26}
"""With fewer, the share falls fast: to one while a side is ahead, and further while neither is."""
LEVEL_SHARE = 0.1
DOUBTFUL_MOVE, LONGEST_MOVE = 1.25, 5
"""As multiples of a move's share. Most moves are clear and stop well short."""
MOST_AVERAGES = 10
"""No move takes longer than so many averages."""
PLAY_SHARE = 0.6
"""In play, the share of a limit that a doubtful move is planned to take."""

# One thought.
STUDY_SHARE, PROOF_SHARE = 0.7, 0.1
"""The most that goes to a slow study of the tables, and to proofs, while the search waits."""
SLICE_SECONDS = 0.01
LONGEST_SLICE = 0.025 if sys.platform == "emscripten" else SLICE_SECONDS
SLICE_SHARE = 0.1
"""Python's work between slices is slow in a page, so there they grow with the time gone."""
LEAST_TIMED_SLICE = 10_000
"""In nodes. On a busy device the pace is mostly waiting, and smaller slices would lower it more."""
LEAST_COUNTED_SLICE, MOST_COUNTED_SLICE = 5_000, 50_000
"""In nodes. Tables come in between slices, so the first are short."""


def share_of_clock(seconds: float, increment: float, moves: float) -> tuple[float, float]:
    """Return a move's average and longest time. The increment is added before the move."""
    moves = moves if moves >= 1 else MOVES_TO_PLAN_FOR
    average = max(LEAST_SECONDS, seconds / moves + increment)
    longest = min(HARDEST_MOVE * average, MOST_OF_A_CLOCK * (seconds + increment))
    return average, longest - LAG_SECONDS


def share_of_average(board: Board, is_level: bool = False) -> float:
    """Return the multiple of the average time that a move deserves.

    Strong players' games are decided while many men are left, whose moves cannot be taken back.
    Most of their moves come later, in endings that both sides know to be drawn.
    """
    men = ((board.black | board.white) & ~board.kings).bit_count()
    by_stage = EARLY_SHARE[board.size] * min(men / EARLY_MEN[board.size], 1) ** 2
    return max(by_stage, LEVEL_SHARE if is_level else 1)


class Budget:
    """The time and nodes of one thought, whose clock starts now.

    Limited by depth or nodes, it divides by nodes and not by the clock, so that it repeats exactly.
    A `pace` is in nodes a second.
    """

    def __init__(self, board: Board, limits: Limits) -> None:
        self._board, self._is_counted = board, limits.is_counted
        self._average, self.nodes = limits.average or inf, limits.nodes or inf
        averages = min(LONGEST_MOVE * share_of_average(board), MOST_AVERAGES)
        self._seconds = limits.time or averages * self._average
        self._started = perf_counter()

    @property
    def elapsed(self) -> float:
        return perf_counter() - self._started

    @property
    def is_out_of_time(self) -> bool:
        return self.elapsed >= self._seconds

    def study_deadline(self, is_slow: bool) -> float:
        """Return the reading of `perf_counter` at which the tables must make way for the search."""
        return self._started + self._seconds * (STUDY_SHARE if is_slow else 1)

    def allows_proof(self, proof_seconds: float, proof_nodes: int, search_nodes: int) -> bool:
        if self._is_counted:
            return proof_nodes < PROOF_SHARE * search_nodes
        return proof_seconds < PROOF_SHARE * self.elapsed

    def nodes_for_a_choice(self, pace: float, is_level: bool) -> float:
        """Return what a doubtful move may take, in play."""
        share = share_of_average(self._board, is_level)
        seconds = min(DOUBTFUL_MOVE * share * self._average, PLAY_SHARE * self._seconds)
        return min(pace * seconds, PLAY_SHARE * self.nodes)

    def nodes_for_a_slice(self, pace: float, searched: int) -> int:
        seconds = min(max(SLICE_SECONDS, SLICE_SHARE * self.elapsed), LONGEST_SLICE)
        whole = max(pace * seconds, LEAST_TIMED_SLICE)
        if self._is_counted:
            whole = min(max(searched, LEAST_COUNTED_SLICE), MOST_COUNTED_SLICE)
        left = min(pace * (self._seconds - self.elapsed), self.nodes - searched)
        return max(int(min(whole, left)), 1)
