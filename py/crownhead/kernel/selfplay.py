"""Plays a whole game against itself, and notes what the network is trained on."""

from crownhead.compiler.language import Int64s, popcount

from .draws import QUIET_PLY_LIMIT, quiet_plies_after
from .hashing import stir
from .moves import jumpers, play
from .network import head_of, material
from .root import MAX_DEPTH, PAST, RECORD, RECORDS, deepen, set_root
from .scores import PROVEN, WIN
from .search import configure

MAX_PLIES = 300
FIELDS = 8
"""Of a note: own, other, kings, side, score, material, head, and the kind of move that followed."""
BEST_STEP, BEST_JUMP, RANDOM_STEP = 0, 1, 2
NOTES = Int64s(MAX_PLIES * FIELDS)

RANDOM_STEP_RARITY = 32
SHUFFLING_PLIES, LEVEL = 12, 20
"""A level game is called a draw after so many king moves, as more would teach nothing."""
LOPSIDED, HOPELESS, HOPELESS_PLIES = 90, 220, 4
"""Close games teach most, so three in four that start lopsided are dropped."""


async def play_game(
    own: int, other: int, kings: int, side: int, learned: bool, tables: int, nodes: int, seed: int
) -> int:
    """Play until the result is clear, and return the number of `NOTES`.

    The last note's score is the result. The tables answer for up to `tables` pieces.
    """
    quiet_plies, lopsided_plies = 0, 0
    for ply in range(MAX_PLIES):
        configure(True, learned, tables)
        count = set_root(own, other, kings, side, quiet_plies)
        await deepen(1, MAX_DEPTH if count > 1 else 2, nodes)
        score, move = RECORDS[0] if count else -WIN, RECORDS[1]
        kind = BEST_JUMP if jumpers(own, other, kings, side) else BEST_STEP
        seed = stir(seed ^ ply)
        if kind == BEST_STEP and count > 1 and seed % RANDOM_STEP_RARITY == 0:
            kind, move = RANDOM_STEP, RECORDS[(1 + (seed >> 16) % (count - 1)) * RECORD + 1]
        is_level = abs(score) < LEVEL
        is_stalled = quiet_plies >= (SHUFFLING_PLIES if is_level else QUIET_PLY_LIMIT // 2)
        if is_stalled:
            # So shallow a search fails to finish many won endings, so a lead is only doubted.
            score = 0 if is_level else score * 3 // 4
        at = ply * FIELDS
        NOTES[at], NOTES[at + 1], NOTES[at + 2], NOTES[at + 3] = own, other, kings, side
        NOTES[at + 4], NOTES[at + 5] = score, material(own, other, kings)
        NOTES[at + 6], NOTES[at + 7] = head_of(own, other, kings), kind
        lopsided_plies = lopsided_plies + 1 if abs(score) >= HOPELESS else 0
        is_decided = abs(score) >= PROVEN or lopsided_plies == HOPELESS_PLIES
        is_dropped = ply == 0 and abs(score) > LOPSIDED and seed >> 40 & 3 != 0
        if is_stalled or is_dropped or is_decided or popcount(own | other) <= tables:
            return ply + 1
        at = 3 * quiet_plies
        PAST[at], PAST[at + 1], PAST[at + 2] = own, other, kings
        quiet_plies = quiet_plies_after(quiet_plies, other, kings, move)
        own, other, kings = play(own, other, kings, move)
        side ^= 1
    return MAX_PLIES
