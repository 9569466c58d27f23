"""Iterative deepening over the root's moves.

To rank every move, two searches take turns. The main one seeks the best move alone, and has most
of the nodes. The side one scores all the moves, less deeply. It keeps its own hash table and
history, so the main one goes node for node as it would by itself.
"""

from crownhead.compiler.language import Int64s

from .corrections import clear_corrections, freeze_corrections
from .effort import is_enough, percent_deserved, unrest_after
from .hashing import NO_MOVE, age_table, choose_table, clear_table, key_of
from .line import COUNTDOWNS, KEYS, QUIET_PLIES, ROOT, ROOT_SIDE, count_move, extend_best_line
from .moves import due_jumpers, play
from .ordering import ENDS, clear_history, list_ranked_moves, move_at, pick, swap_history
from .records import (
    DEPTH,
    FINISHED_DEPTH,
    LINE,
    MAIN_LIST,
    RECORD,
    RECORDS,
    REVISION,
    SCORE,
    SIDE_LIST,
    STATUS,
    depth_of,
    file_record,
    move_of,
    publish,
    publish_best,
    score_of,
)
from .scores import INFINITY, PROVEN
from .search import node_count, search, selects
from .tuning import ASPIRATION

MAX_DEPTH = 100
POINTS_A_PLY, FULL_DEPTH = 4, 4
"""Beyond that depth, a move is scored a ply less deeply for so many points behind the best."""
ANNOUNCED_PLIES = 8
EVERY_MOVE = 0
"""In place of a number of lines, asks for the side search."""
SIDE_PERCENT, LONG_SEARCH, LATER_SIDE_PERCENT = 2, 1_000_000, 33
"""The side search's due of the main one's nodes, before and after so many. By then the best move
seldom changes, while the others' scores are still rough."""

PAST = Int64s(3 * ROOT)
"""The host's list of the earlier positions that could come again, oldest first."""

root_own = root_other = root_kings = root_ply = move_count = 0
current_list = side_depth = side_nodes = 0


def switch_to(first_record: int) -> None:
    global current_list
    if first_record != current_list:
        swap_history()
    current_list = first_record
    choose_table(first_record == SIDE_LIST)
    freeze_corrections(first_record == SIDE_LIST)


def set_root(own: int, other: int, kings: int, side: int, past: int, countdowns: int) -> int:
    """Set up a search after `past` positions in `PAST`, and return the number of moves."""
    global root_own, root_other, root_kings, root_ply, move_count, side_depth, side_nodes
    root_own, root_other, root_kings, root_ply = own, other, kings, ROOT + side
    ROOT_SIDE[0], side_depth, side_nodes = side, 0, 0
    switch_to(MAIN_LIST)
    age_table()
    for index in range(past):
        ply, at = root_ply - past + index, 3 * index
        KEYS[ply] = key_of(PAST[at], PAST[at + 1], PAST[at + 2], ply & 1)
    KEYS[root_ply], QUIET_PLIES[root_ply] = key_of(own, other, kings, side), past
    COUNTDOWNS[root_ply] = countdowns
    ENDS[root_ply - 1], STATUS[FINISHED_DEPTH], STATUS[REVISION] = 0, 0, 0
    able = due_jumpers(own, other, kings, side)
    move_count = list_ranked_moves(able, own, other, kings, root_ply, NO_MOVE)
    for rank in range(move_count):
        move = move_at(root_ply, pick(root_ply, rank))
        for first in (MAIN_LIST, SIDE_LIST):
            start = (first + rank) * RECORD
            RECORDS[start + SCORE], RECORDS[start + DEPTH], RECORDS[start + LINE] = 0, 0, move
    return move_count


async def score_move(move: int, depth: int, alpha: int, beta: int) -> int:
    own, other, kings = play(root_own, root_other, root_kings, move)
    count_move(root_own, root_other, root_kings, root_ply, move)
    return -await search(own, other, kings, root_ply + 1, depth - 1, -beta, -alpha)


async def exact_score(move: int, depth: int, guess: int, floor: int) -> int:
    """Score a move in a narrow window about a guess, widened until it holds the score.

    The search stops short, with a score of at most `floor`, if the move is no better than that.
    """
    reach = ASPIRATION if depth > 3 and abs(guess) < PROVEN else 2 * INFINITY
    alpha, beta = max(guess - reach, floor), min(max(guess, floor + 1) + reach, INFINITY)
    while True:
        score = await score_move(move, depth, alpha, beta)
        reach = 2 * INFINITY if abs(score) >= PROVEN else 2 * reach
        if score >= beta:
            beta = min(score + reach, INFINITY)
        elif floor < alpha and score <= alpha:
            alpha = max(score - reach, floor)
        else:
            return score


def deserved_depth(depth: int, score: int, least: int) -> int:
    """A selective search looks less far for the score of a move that is well behind the best."""
    best = score_of(current_list)
    if not selects() or max(abs(score), abs(best)) >= PROVEN:
        return depth
    reduction = max(0, min((best - score) // POINTS_A_PLY, (depth - FULL_DEPTH) // 2))
    return max(depth - reduction, least)


async def announce(move: int, score: int, depth: int) -> None:
    """Report a move that has beaten the best at once, as the time may end before its score is
    exact. A null window leaves no line, so a shallow search finds one."""
    await score_move(move, min(depth // 2, ANNOUNCED_PLIES), -INFINITY, INFINITY)
    extend_best_line(root_ply, move)
    publish_best(score, depth, root_ply)


async def score_moves(lines: int, depth: int) -> int:
    """Score the best `lines` moves exactly, and return the percentage of nodes spent on rivals
    of the move that was best."""
    first, started, rivals_started = current_list, node_count(), 0
    for rank in range(move_count):
        score, move, floor = score_of(first + rank), move_of(first + rank), -INFINITY
        if rank >= lines:
            floor = score_of(first + lines - 1)
            RECORDS[(first + rank) * RECORD + SCORE] = -INFINITY
            score = await score_move(move, depth, floor, floor + 1)
            if score <= floor:
                continue
            if lines == 1 and depth > FULL_DEPTH and selects() and abs(score) < PROVEN:
                await announce(move, score, depth)
        # A move that turns out better than it seemed is searched again, deeper.
        reached, best = 0, score_of(first)
        least = depth_of(first + rank) if 0 < rank < lines else depth
        while reached < (deserved := deserved_depth(depth, score, least)):
            reached = deserved
            score = await exact_score(move, reached, score, floor)
            if reached < depth and first == MAIN_LIST:  # It may be a deep sacrifice.
                bound = await score_move(move, depth, best, best + 1)
                score = bound if bound > best else score
        if score > floor:
            extend_best_line(root_ply, move)
            # A move that beats the old best at the new depth need not wait for the rest,
            # unless it loses: a loss that is reported as best says that every move loses.
            has_risen = file_record(first, rank, score, reached, root_ply) < rank
            if has_risen and lines == 1 < depth and score > -PROVEN:
                publish(first, lines)
        if not rank:
            rivals_started = node_count()
    publish(first, min(lines, move_count))
    return 100 * (node_count() - rivals_started) // (node_count() - started + 1)


def side_nodes_due(main_nodes: int) -> int:
    early = min(main_nodes, LONG_SEARCH)
    return (SIDE_PERCENT * early + LATER_SIDE_PERCENT * (main_nodes - early)) // 100


async def search_aside(depth: int, must_catch_up: bool) -> None:
    """Give the side search its turn, now that the main one has reached `depth`."""
    global side_depth, side_nodes
    main_nodes = node_count() - side_nodes
    switch_to(SIDE_LIST)
    while side_depth < depth and (must_catch_up or side_nodes <= side_nodes_due(main_nodes)):
        side_depth += 1
        await score_moves(move_count, side_depth)
        side_nodes = node_count() - main_nodes
    switch_to(MAIN_LIST)


async def deepen(lines: int, max_depth: int) -> None:
    """Search one depth after another, up to `max_depth` or until `effort` calls it enough."""
    unrest, last_depth = 0, min(max_depth, MAX_DEPTH)
    for depth in range(1, last_depth + 1):
        old_score, old_best = score_of(MAIN_LIST), move_of(MAIN_LIST)
        rival_percent = await score_moves(1 if lines == EVERY_MOVE else lines, depth)
        score, has_changed = score_of(MAIN_LIST), move_of(MAIN_LIST) != old_best
        if lines == EVERY_MOVE:
            # Once the best move is settled, the others are all that is left to learn.
            await search_aside(depth, depth == last_depth or abs(score) >= PROVEN)
        STATUS[FINISHED_DEPTH] = depth
        unrest = unrest_after(unrest, has_changed, old_score - score)
        percent = percent_deserved(unrest, has_changed, rival_percent)
        if is_enough(node_count(), percent, score, selects()):
            return


def forget() -> None:
    clear_table()
    clear_history()
    clear_corrections()
