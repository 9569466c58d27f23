"""Alpha-beta search.

`search` returns a score that is exact within (alpha, beta), at most the true one when it is at
least beta, and at least the true one when it is at most alpha. A selective search keeps that
promise only roughly, except for proven scores: see `scores`.
"""

from math import log

from crownhead.compiler.language import inline, pause, popcount

from . import classic, network
from .draws import QUIET_PLY_LIMIT, quiet_plies_after
from .endgame import probe as tables
from .hashing import (
    EXACT,
    LOWER_BOUND,
    UPPER_BOUND,
    depth_in,
    key_of,
    move_index_in,
    recall,
    remember,
    score_in,
)
from .line import KEYS, MAX_PLY, QUIET_PLIES, end_best_line, extend_best_line, is_drawn
from .moves import jumpers, play, steppers
from .ordering import (
    ENDS,
    MOVES,
    credit_refutation,
    list_jumps,
    list_ranked_moves,
    move_at,
    pick,
)
from .scores import INFINITY, PROVEN, TABLE_WIN, WIN

NEVER = 1 << 62
FUTILE_DEPTH = 3
FUTILE_MARGIN = 25
FUTILE_BASE = 10
PROBCUT_DEPTH = 4
PROBCUT_MARGIN = 4
PROBCUT_BASE = 15
THREATS = 1
LMR_FIRST = 2
LMR_DEPTH = 3
REDUCTIONS = tuple(
    int(0.5 + log(depth + 0.01) * log(tried + 1) / 2.2) if depth and tried else 0
    for depth in range(32)
    for tried in range(16)
)

nodes = next_pause = 0
is_selective = is_learned = table_pieces = 0


def configure(selective: bool, learned: bool, most_pieces: int) -> None:
    """Prepare a search that asks the tables about positions of up to `most_pieces`."""
    global is_selective, is_learned, table_pieces, nodes, next_pause
    is_selective, is_learned, table_pieces = selective, learned, most_pieces
    nodes, next_pause = 0, NEVER


def pause_at(count: int) -> None:
    global next_pause
    next_pause = count


def node_count() -> int:
    return nodes


@inline
def evaluate(own: int, other: int, kings: int, side: int) -> int:
    if is_learned:
        return network.evaluate(own, other, kings, side)
    return classic.evaluate(own, other, kings, side)


@inline
def table_result(own: int, other: int, kings: int, side: int) -> int:
    """Ask the tables about a position in which the mover has a piece and no capture."""
    if popcount(own | other) > table_pieces:
        return tables.UNKNOWN
    return tables.probe(own, other, kings, side)


@inline
def table_score(result: int, own: int, other: int, ply: int) -> int:
    """Prefer the result that comes soonest and with more pieces, as the easiest to play."""
    lead = popcount(own) - popcount(other)
    return lead if result == tables.DRAW else (result - tables.DRAW) * (TABLE_WIN - ply) + 16 * lead


def settle(own: int, other: int, kings: int, ply: int, alpha: int, beta: int) -> int:
    """Play out the captures that are due at the horizon, and evaluate what is left."""
    global nodes
    side = ply & 1
    able = jumpers(own, other, kings, side)
    if not able:
        if not steppers(own, other, kings, side):
            return ply - WIN
        if result := table_result(own, other, kings, side):
            return table_score(result, own, other, ply)
        return evaluate(own, other, kings, side)
    best = -INFINITY
    for index in range(ENDS[ply - 1], list_jumps(able, own, other, kings, ply)):
        nodes += 1
        next_own, next_other, next_kings = play(own, other, kings, MOVES[index])
        best = max(
            best, -settle(next_own, next_other, next_kings, ply + 1, -beta, -max(alpha, best))
        )
        if best >= beta:
            break
    return best


async def search(
    own: int, other: int, kings: int, ply: int, depth: int, alpha: int, beta: int
) -> int:
    global nodes
    nodes += 1
    if nodes >= next_pause:
        await pause()
    side, is_main_line = ply & 1, beta - alpha > 1
    if is_main_line:
        end_best_line(ply)

    # 1. Draws by repetition and by the move count.
    key = key_of(own, other, kings, side)
    KEYS[ply] = key
    if QUIET_PLIES[ply] >= 4 and is_drawn(own, other, kings, ply):
        return 0

    # 2. The horizon. The main line goes on through captures, so that it can show them.
    able = jumpers(own, other, kings, side)
    if ply >= MAX_PLY:
        return settle(own, other, kings, ply, alpha, beta)
    if depth <= 0 and not (is_main_line and able):
        if not (
            THREATS
            and is_selective
            and depth == 0
            and not able
            and jumpers(other, own, kings, side ^ 1)
        ):
            return settle(own, other, kings, ply, alpha, beta)

    # 3. No score can beat a win that is nearer the root.
    if WIN - ply - 1 <= alpha:
        return alpha

    # 4. The endgame tables.
    if own and not able and (result := table_result(own, other, kings, side)):
        return (
            table_score(result, own, other, ply) if steppers(own, other, kings, side) else ply - WIN
        )

    # 5. The hash table. Near the move-count draw, the count is part of the position.
    if QUIET_PLIES[ply] + depth >= QUIET_PLY_LIMIT:
        key ^= QUIET_PLIES[ply]
    record = recall(key, depth)
    if record and depth_in(record) >= depth and not is_main_line:
        score = score_in(record, ply)
        if record & (LOWER_BOUND if score >= beta else UPPER_BOUND):
            return score

    # 6. Pruning: a position that is far above beta in a shallow look will stay above it.
    if is_selective and not is_main_line and not able and depth > 0 and abs(beta) < PROVEN:
        if (
            depth <= FUTILE_DEPTH
            and not jumpers(other, own, kings, side ^ 1)
            and steppers(own, other, kings, side)
        ):
            score = evaluate(own, other, kings, side)
            if score - FUTILE_BASE - FUTILE_MARGIN * depth >= beta:
                return score - FUTILE_BASE - FUTILE_MARGIN * depth
        if depth >= PROBCUT_DEPTH:
            margin = PROBCUT_BASE + PROBCUT_MARGIN * depth
            score = await search(
                own, other, kings, ply, depth * 2 // 5, beta + margin - 1, beta + margin
            )
            if score >= beta + margin:
                return score if score >= PROVEN else score - margin
            if not record:
                record = recall(key, depth * 2 // 5)

    # 7. The moves, most promising first. A forced one costs no depth.
    count = list_ranked_moves(able, own, other, kings, ply, move_index_in(record))
    if not count:
        return ply - WIN
    next_depth = depth if is_selective and count == 1 and (able or depth > 0) else depth - 1
    best, best_index, bound = -INFINITY, move_index_in(record), UPPER_BOUND
    for tried in range(count):
        index = pick(ply, tried)
        move = move_at(ply, index)
        QUIET_PLIES[ply + 1] = quiet_plies_after(QUIET_PLIES[ply], other, kings, move)
        next_own, next_other, next_kings = play(own, other, kings, move)

        # 8. Later moves need only be shown to be no better, and late steps at less depth.
        reduction = 0
        if is_selective and not able and depth >= LMR_DEPTH and tried >= LMR_FIRST:
            reduction = REDUCTIONS[16 * min(depth, 31) + min(tried, 15)] - is_main_line
            reduction = max(0, min(reduction, depth - 2))
        ceiling = alpha + 1 if tried else beta
        while True:
            score = -await search(
                next_own, next_other, next_kings, ply + 1, next_depth - reduction, -ceiling, -alpha
            )
            if score > alpha and reduction:
                reduction = 0
            elif alpha < score < beta and ceiling < beta:
                ceiling = beta
            else:
                break

        # 9. A better move.
        best = max(best, score)
        if score > alpha:
            best_index = index
            if score >= beta:
                bound = LOWER_BOUND
                if not able:
                    credit_refutation(own, kings, ply, tried, depth)
                break
            alpha, bound = score, EXACT
            extend_best_line(ply, move)

    remember(key, max(depth, 0), ply, best, bound, best_index)
    return best
