"""Alpha-beta search.

`search` returns a score that is exact within (alpha, beta), at most the true one when it is at
least beta, and at least the true one when it is at most alpha. A selective search keeps that
promise only roughly, except for proven scores: see `scores`.
"""

from math import log

from crownhead.compiler.language import inline, pause, popcount

from . import KINGS_FLY, MAY_DECLINE, SIZE, classic, network, tuning
from .claims import MOST_PUT_OFF, claim, is_claimed, is_divided, release
from .corrections import DECIDED, correction, learn_error
from .draws import COUNTDOWN_BITS, QUIET_PLY_LIMIT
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
from .line import (
    COUNTDOWNS,
    KEYS,
    MAX_PLY,
    QUIET_PLIES,
    count_move,
    end_best_line,
    extend_best_line,
    is_counting_down,
    is_drawn,
)
from .moves import due_jumpers, jumpers, play, steppers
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
UNKNOWN = INFINITY

FUTILE_DEPTH, HOPELESS_DEPTH, PROBCUT_DEPTH = 3, 2, 3
UNREDUCED_DEPTH, UNJUDGED_DEPTH = 2, 3
"""Up to these depths no step is reduced, and no quiet one is evaluated to tell by how much."""
REDUCTIONS = tuple(
    tuning.LEAST_REDUCTION + int(tuning.REDUCTION_GROWTH * log(max(depth, 1)) * log(tried + 1))
    for depth in range(32)
    for tried in range(16)
)
"""By depth and the number of steps already tried."""
IS_LAZY, LAZY_MARGIN = KINGS_FLY and SIZE == 10, 130
"""Lazy evaluation has won its match under International rules alone."""
CAPTURE_NODES = 2000
"""The most that is spent beyond the horizon where kings fly. Games need far fewer, but many
kings in contact can take one another in billions of ways."""

nodes = next_pause = last_capture_node = 0
is_selective = is_learned = table_pieces = 0


def configure(selective: bool, learned: bool, most_pieces: int) -> None:
    """Prepare a search that asks the tables about positions of up to `most_pieces`."""
    global is_selective, is_learned, table_pieces, nodes, next_pause
    is_selective, is_learned, table_pieces = selective, learned, most_pieces
    nodes, next_pause = 0, NEVER


def pause_at(count: int) -> None:
    global next_pause
    next_pause = count


def selects() -> bool:
    return is_selective != 0


def node_count() -> int:
    return nodes


@inline
def evaluate(own: int, other: int, kings: int, side: int) -> int:
    if is_learned:
        return network.evaluate(own, other, kings, side) + correction(own, other, side)
    return classic.evaluate(own, other, kings, side)


@inline
def evaluate_lazily(own: int, other: int, kings: int, side: int, alpha: int, beta: int) -> int:
    """Return a bound from the count of men alone, where that is far outside the window."""
    if IS_LAZY and is_learned and not kings:
        material = network.material(own, other, 0)
        if material - LAZY_MARGIN >= beta:
            return material - LAZY_MARGIN
        if material + LAZY_MARGIN <= alpha:
            return material + LAZY_MARGIN
    return evaluate(own, other, kings, side)


@inline
def known_score(own: int, other: int, kings: int, ply: int) -> int:
    """Score a position with no capture due, if it is lost by the rules or is in the tables.

    Of equal results, the easiest to play comes soonest and with more pieces.
    """
    if not steppers(own, other, kings, ply & 1):
        return ply - WIN
    if popcount(own | other) > table_pieces:
        return UNKNOWN
    result, lead = tables.probe(own, other, kings, ply & 1), popcount(own) - popcount(other)
    if result == tables.UNKNOWN:
        return UNKNOWN
    return lead if result == tables.DRAW else (result - tables.DRAW) * (TABLE_WIN - ply) + 16 * lead


@inline
def renew_capture_nodes() -> None:
    global last_capture_node
    if KINGS_FLY:
        last_capture_node = nodes + CAPTURE_NODES


@inline
def has_capture_nodes() -> bool:
    return not KINGS_FLY or nodes <= last_capture_node


def quiescence(own: int, other: int, kings: int, ply: int, alpha: int, beta: int) -> int:
    """Play out the captures at the horizon, and evaluate what is left.

    Only a mover who may decline them, and has a step to make instead, can stand pat.
    """
    global nodes
    side = ply & 1
    able = jumpers(own, other, kings, side)
    if not able:
        known = known_score(own, other, kings, ply)
        return evaluate_lazily(own, other, kings, side, alpha, beta) if known == UNKNOWN else known
    if not has_capture_nodes():
        return evaluate(own, other, kings, side)
    best = -INFINITY
    if MAY_DECLINE and steppers(own, other, kings, side):
        best = evaluate(own, other, kings, side)
        if best >= beta:
            return best
    for index in range(ENDS[ply - 1], list_jumps(able, own, other, kings, ply)):
        nodes += 1
        next_own, next_other, next_kings = play(own, other, kings, MOVES[index])
        best = max(
            best, -quiescence(next_own, next_other, next_kings, ply + 1, -beta, -max(alpha, best))
        )
        if best >= beta:
            break
    return best


@inline
def can_be_evaluated(own: int, other: int, kings: int, side: int) -> bool:
    """Whether the evaluation can be trusted: nothing hangs, and the mover is not blocked."""
    threats = jumpers(other, own, kings, side ^ 1)
    if MAY_DECLINE:
        threats |= jumpers(own, other, kings, side)
    return threats == 0 and steppers(own, other, kings, side) != 0


@inline
def has_no_captures(own: int, other: int, kings: int, side: int) -> bool:
    return jumpers(own, other, kings, side) | jumpers(other, own, kings, side ^ 1) == 0


@inline
def reduction_by_looks(own: int, other: int, kings: int, ply: int, depth: int, alpha: int) -> int:
    """Judge a step by the position after it. `depth` and `alpha` are its mover's."""
    poor = alpha - tuning.POOR_STEP
    if jumpers(own, other, kings, ply & 1):
        renew_capture_nodes()
        is_poor = -quiescence(own, other, kings, ply, -poor - 1, -poor) <= poor
        return tuning.SACRIFICE_REDUCTION if is_poor else tuning.EXCHANGE_REDUCTION
    if depth <= UNJUDGED_DEPTH:
        return 0
    score = -evaluate(own, other, kings, ply & 1)
    return (score <= poor) * tuning.POOR_STEP_REDUCTION - (score > alpha) * tuning.GOOD_STEP_RELIEF


@inline
def probcut_depth(depth: int) -> int:
    return depth * tuning.PROBCUT_DEPTH_PERCENT // 100


async def probcut(own: int, other: int, kings: int, ply: int, depth: int, beta: int) -> int:
    """Return a bound if a shallow search ends far from `beta`, or else `UNKNOWN`."""
    shallow = probcut_depth(depth)
    margin = tuning.PROBCUT_MARGIN + tuning.PROBCUT_MARGIN_TEN_PLIES * depth // 10
    score = await search(own, other, kings, ply, shallow, beta + margin - 1, beta + margin)
    if score >= beta + margin:
        return score if score >= PROVEN else score - margin
    floor = beta - 1 - margin * tuning.PROBCUT_BELOW_PERCENT // 100
    if -PROVEN < score <= floor:
        score = await search(own, other, kings, ply, shallow + 1, floor, floor + 1)
        if -PROVEN < score <= floor:
            return beta - 1
    return UNKNOWN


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

    # 1. Draws by repetition and by the move counts.
    key = key_of(own, other, kings, side)
    KEYS[ply] = key
    if (QUIET_PLIES[ply] >= 4 or is_counting_down(ply)) and is_drawn(own, other, kings, ply):
        return 0

    # 2. The horizon. The main line goes on through captures, so that it can show them, as does
    # an ending that may run out among them. A selective search takes a ply to answer a threat.
    able = due_jumpers(own, other, kings, side)
    if depth <= 0 or ply >= MAX_PLY:
        may_answer = (
            is_selective != 0 and depth == 0 and not can_be_evaluated(own, other, kings, side)
        )
        if depth >= 0:
            renew_capture_nodes()
        may_capture = is_main_line & has_capture_nodes() | is_counting_down(ply)
        if ply >= MAX_PLY or not (may_capture if able else may_answer):
            return quiescence(own, other, kings, ply, alpha, beta)

    # 3. No score can beat a win that is nearer the root.
    if WIN - ply - 1 <= alpha:
        return alpha

    # 4. The end of the game, and the endgame tables.
    if not able and (known := known_score(own, other, kings, ply)) != UNKNOWN:
        return known

    # 5. The hash table. Near a draw by a move count, the count is part of the position.
    if QUIET_PLIES[ply] + depth >= QUIET_PLY_LIMIT:
        key ^= QUIET_PLIES[ply]
    if is_counting_down(ply):
        key ^= (COUNTDOWNS[ply] + 1) << COUNTDOWN_BITS
    record = recall(key, depth)
    if record and depth_in(record) >= depth and not is_main_line:
        score = score_in(record, ply)
        if record & (LOWER_BOUND if score >= beta else UPPER_BOUND):
            return score

    # 6. Pruning: what a glance or a shallow search puts far from beta will stay on that side.
    # There is no null move, as in checkers the right to pass would often be worth the game.
    hope = INFINITY
    if is_selective and not is_main_line and not able and abs(beta) < PROVEN:
        if 0 < depth <= FUTILE_DEPTH and can_be_evaluated(own, other, kings, side):
            score = evaluate(own, other, kings, side)
            margin = tuning.FUTILE_MARGIN + tuning.FUTILE_MARGIN_A_PLY * depth
            if score - margin >= beta:
                return score - margin
            if depth <= HOPELESS_DEPTH:
                hope = score + margin
        if depth >= PROBCUT_DEPTH:
            score = await probcut(own, other, kings, ply, depth, beta)
            if score != UNKNOWN:
                return score
            if not record:
                record = recall(key, probcut_depth(depth))

    # 7. The moves, most promising first. A forced one costs a selective search no depth.
    count = list_ranked_moves(able, own, other, kings, ply, move_index_in(record))
    next_depth = depth if is_selective and count == 1 and (able or depth > 0) else depth - 1
    best, best_index, bound = -INFINITY, move_index_in(record), UPPER_BOUND
    divides, put_off = is_divided(depth), 0
    for turn in range(2 * count if divides else count):
        tried = turn if turn < count else turn - count
        if turn >= count and not put_off >> min(tried, MOST_PUT_OFF) & 1:
            continue
        index = pick(ply, tried)
        move = move_at(ply, index)
        count_move(own, other, kings, ply, move)
        next_own, next_other, next_kings = play(own, other, kings, move)

        # 8. Far below alpha, only a step that brings on a capture is worth a look.
        if hope <= alpha and has_no_captures(next_own, next_other, next_kings, side ^ 1):
            best = max(best, hope)
            continue

        # 9. A later move that another thread is searching waits for a second pass.
        if divides:
            next_key = key_of(next_own, next_other, next_kings, side ^ 1)
            if 0 < turn < min(count, MOST_PUT_OFF) and is_claimed(next_key):
                put_off |= 1 << turn
                continue
            claim(next_key)

        # 10. Later moves need only be shown to be no better, and later steps at less depth.
        reduction, ceiling = 0, alpha + 1 if tried else beta
        if is_selective and tried and not able and depth > UNREDUCED_DEPTH:
            reduction = REDUCTIONS[16 * min(depth, 31) + min(tried, 15)]
            reduction += reduction_by_looks(next_own, next_other, next_kings, ply + 1, depth, alpha)
            reduction -= is_main_line * tuning.MAIN_LINE_RELIEF
            reduction = max(0, min(reduction // 100, depth - UNREDUCED_DEPTH))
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
        if divides:
            release(next_key)

        # 11. A better move.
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

    # 12. What is learned: a bound shows an error of the evaluation only on its own side.
    if is_learned and not able and depth > 0 and abs(best) < DECIDED:
        error = best - evaluate(own, other, kings, side)
        if bound & (LOWER_BOUND if error > 0 else UPPER_BOUND):
            learn_error(own, other, side, error, depth)
    remember(key, max(depth, 0), ply, best, bound, best_index)
    return best
