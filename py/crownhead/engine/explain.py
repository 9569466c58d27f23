"""Says why a move is good or bad, from what the engine's lines show and nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

from crownhead.engine.analysis import Analysis, Line
from crownhead.engine.chances import ABOUT_EQUAL, winning_chances
from crownhead.engine.sentences import LANGUAGES, Values, sentence
from crownhead.engine.tactics import (
    HORIZON,
    SHOWN_PLIES,
    Exchange,
    Haul,
    Story,
    threat,
    winning_capture,
)
from crownhead.rules.board import Board
from crownhead.rules.move import Move
from crownhead.rules.ruleset import Rules
from crownhead.rules.side import Side

DECIDED = 0.75
"""From these chances on, a side is taken to be winning."""
CLEARLY_WORSE = 0.25
"""In chances, behind the best move."""
CLEAR_LEAD = 50
"""The score from which a side is said to be clearly better."""
_PROVED_CHANCES = {"win": 1.0, "draw": 0.5, "loss": 0.0}


class Reason(NamedTuple):
    """One sentence, and the moves that bear it out."""

    code: str
    values: Values
    moves: tuple[Move, ...]


class Explanation(NamedTuple):
    reasons: tuple[Reason, ...]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves to show on the board, from the position before the move explained."""
        # What a move gives up is said first, but the line to see is the one that pays for it.
        return next(each.moves for each in self.reasons if each.code not in ("offers", "trades"))

    def text(self, language: str = "en") -> str:
        sentences = (sentence(language, code, values) for code, values, _ in self.reasons)
        return sentence(language, "space", {}).join(sentences)

    def view(self) -> dict[str, str]:
        return {language: self.text(language) for language in LANGUAGES}

    def __str__(self) -> str:
        return self.text()


def chances_of(line: Line, rules: Rules) -> float:
    """Return the mover's expected result: 1 for a win, and a half for a draw."""
    return _PROVED_CHANCES[line.result] if line.result else winning_chances(line.score, rules)


def black_chances(analysis: Analysis) -> float:
    """Return Black's expected result with the best move."""
    board = analysis.board
    chances = chances_of(analysis.best, board.rules) if analysis.lines else 0.0
    return chances if board.turn is Side.BLACK else 1 - chances


def about_equal(line: Line, best: Line) -> bool:
    """Whether the search cannot tell a line from the best one."""
    if {line.outlook, best.outlook} & {"win", "loss"}:
        return False
    return abs(best.score - line.score) <= ABOUT_EQUAL


def is_clearly_worse(line: Line, best: Line, rules: Rules) -> bool:
    return chances_of(best, rules) - chances_of(line, rules) >= CLEARLY_WORSE


def giveaway(board: Board, played: Line, best: Line) -> Exchange | None:
    """Return what the opponent gains after a move, if it has less by then after the best one."""
    opponent = board.turn.opponent
    if not (loss := Story(board, played.pv).gain(opponent)):
        return None
    anyway = Story(board, best.pv).gained(opponent, len(loss.moves) + 2)
    return loss if loss.gain > anyway else None


def explain_mistake(board: Board, played: Line, best: Line) -> Explanation:
    """Say what a move allows or misses, beside the best one."""
    actual, missed = Story(board, played.pv), Story(board, best.pv)
    found = (_tactical_fault(board, played, best), _proved_fault(board, played, best))
    before, after = (round(100 * chances_of(line, board.rules)) for line in (best, played))
    reasons = [reason for reason in found if reason] or [
        _reason("weakens", played.move, actual.excerpt(), before=before, after=after)
    ]
    if not any(reason.code.startswith("misses") for reason in reasons):
        reasons.append(_reason("better", best.move, missed.excerpt()))
    return Explanation(tuple(reasons))


def explain_unblamed(board: Board, played: Line, best: Line) -> Explanation:
    """Say why a move is neither good nor a mistake."""
    shown, reasons = Story(board, played.pv).excerpt(), []
    if best.result == "loss":
        return Explanation((_reason("lost", played.move, shown),))
    if loss := giveaway(board, played, best):
        reasons.append(_loss(board, loss))
    elif gift := _lost_at_once(board, played, best):
        reasons.append(_exchange("hands_over", played.move, gift))
    if played.result == "loss":
        reasons += [_reason(code, played.move, shown) for code in ("loses", "nearly_lost")]
    elif loss and played.result and played.result == best.result:
        reasons.append(_reason(f"still_{played.result}", played.move, shown))
    reasons.append(_reason("prefers", best.move, Story(board, best.pv).excerpt()))
    return Explanation(tuple(reasons))


def explain_forced_loss(board: Board, played: Line) -> Explanation:
    return Explanation((_reason("loses", played.move, Story(board, played.pv).excerpt()),))


def explain_best(analysis: Analysis) -> Explanation:
    """Say what the best move of an analysis achieves. The analysis must have a line."""
    board, best = analysis.board, analysis.lines[0]
    story = Story(board, best.pv)
    if not story.boards[1].legal_moves():
        code = "blocks" if story.boards[1].position[0] else "takes_last"
        return Explanation((_reason(code, best.move, best.pv[:1]),))
    every_move = len(analysis.lines) == len(board.distinct_moves())
    others = analysis.lines[1:] if every_move else ()
    proved = _proved_merit(story, best, others)
    if len(board.distinct_moves()) == 1:
        forced = _reason(_why_forced(board), best.move, story.excerpt())
        return Explanation((forced, proved) if proved else (forced,))
    tactic = None if best.result == "loss" else _tactical_merit(story, best, others)
    reasons = [reason for reason in (tactic, proved) if reason] or [_plain_merit(story, analysis)]
    counts_pieces = any("taken" in reason.values for reason in reasons)
    if not counts_pieces and (price := _price(story)):
        reasons.insert(0, price)
    return Explanation(tuple(reasons))


def _proved_fault(board: Board, played: Line, best: Line) -> Reason | None:
    if played.result == best.result:
        return None
    actual = Story(board, played.pv)
    if played.result and best.result:
        return _reason(f"{best.result}_to_{played.result}", played.move, actual.excerpt())
    if played.result == "loss":
        return _reason("loses", played.move, actual.excerpt(HORIZON))
    if best.result == "win":
        return _reason("misses_win", played.move, Story(board, best.pv).excerpt(HORIZON))
    return None


def _tactical_fault(board: Board, played: Line, best: Line) -> Reason | None:
    """Find what happens in one of the two lines and not in the other."""
    move, mover, opponent = played.move, board.turn, board.turn.opponent
    actual, missed = Story(board, played.pv), Story(board, best.pv)
    if loss := giveaway(board, played, best):
        return _loss(board, loss)
    if lesser := _lesser_gain(actual, missed):
        return lesser
    if (run := actual.crowning(opponent)) and missed.holds_back(opponent, len(run) + 2):
        return _crowning("allows_king", move, actual, len(run))
    if (run := missed.crowning(mover)) and actual.holds_back(mover, len(run) + 2):
        return _crowning("misses_king", move, missed, len(run))
    return None


def _lesser_gain(actual: Story, missed: Story) -> Reason | None:
    """A gain that the move played makes too is not missed, though it may be given back."""
    board, move = actual.boards[0], actual.moves[0]
    gain, kept = missed.gain(board.turn), actual.gained(board.turn)
    if not gain or gain.gain <= kept:
        return None
    if not (made := actual.reaches(board.turn, gain.gain)):
        if _is_shot(board, gain):
            return _exchange("misses_shot", move, gain)
        return _exchange("misses_more" if kept else "misses_gain", move, gain)
    plies = len(made.moves)
    sequel = Story(actual.boards[plies], actual.moves[plies:])
    if loss := sequel.gain(board.turn.opponent, HORIZON - plies):
        return _exchange("gives_back", move, loss._replace(moves=made.moves + loss.moves))
    return None


def _lost_at_once(board: Board, played: Line, best: Line) -> Exchange | None:
    """Return what the reply takes for nothing, if the best move gives less and it is no shot.

    It is no `giveaway` if a later capture, which may have been there anyway, evens the count.
    """
    actual, opponent = Story(board, played.pv), board.turn.opponent
    first = next(iter(actual.exchanges(opponent)), None)
    if not (first and first.is_gift) or actual.gain(board.turn):
        return None
    anyway = Story(board, best.pv).count(opponent, len(first.moves) + 2)
    return first if first.gain > max(anyway.gain, 0) else None


def _loss(board: Board, loss: Exchange) -> Reason:
    if not loss.moves[0].captures and _is_shot(board, loss, start=1):
        return _exchange("allows_shot", loss.moves[0], loss)
    return _exchange("drops" if loss.is_gift else "costs", loss.moves[0], loss)


def _why_forced(board: Board) -> str:
    taken = len(board.legal_moves()[0].captures)
    if not taken or board.rules.may_decline:
        return "forced"
    routes = board.rules.kernel("routes").every_route(*board.position)
    has_lesser = board.rules.must_take_most and any(len(each.taken) < taken for each in routes)
    return "forced_most" if has_lesser else "forced_capture"


def _proved_merit(story: Story, best: Line, others: Sequence[Line]) -> Reason | None:
    if not best.result:
        return None
    if best.out_of_reach:
        return _reason(f"{best.verdict}_out_of_reach", best.move, story.excerpt())
    alone = others and all(line.result not in (None, best.result) for line in others)
    codes = {"win": ("wins", "only_win"), "draw": ("draws", "only_draw"), "loss": ("lost", "lost")}
    return _reason(codes[best.result][bool(alone)], best.move, story.excerpt())


def _tactical_merit(story: Story, best: Line, others: Sequence[Line]) -> Reason | None:
    board, move = story.boards[0], story.moves[0]
    mover, opponent = board.turn, board.turn.opponent
    if gain := story.gain(mover):
        if _is_gambit(board, best, gain):
            return _exchange("gambit", move, gain)
        code = "shot" if _is_shot(board, gain) else "takes" if len(gain.moves) == 1 else "gains"
        return _exchange(code, move, gain)
    run = story.crowning(mover)
    if len(run) == 1:
        return _crowning("crowns", move, story, 1)
    # A flying king is often worth the men that are given for it.
    if story.gain(opponent) and not (run and board.rules.kings_fly):
        return None
    first = next(iter(story.exchanges(mover)), None)
    if first and first.taken.pieces and first.taken == first.given:
        return _exchange("exchanges", move, first)
    if (danger := threat(board)) and not winning_capture(story.boards[1]):
        return _reason("parries", move, story.excerpt(), threat=str(danger))
    if 0 < len(run) <= SHOWN_PLIES:
        return _crowning("gets_king", move, story, len(run))
    is_safe = others and not story.gain(opponent)
    if is_safe and all(Story(board, line.pv).gain(opponent) for line in others):
        return _reason("saves", move, story.excerpt())
    return None


def _price(story: Story) -> Reason | None:
    """Say so if the reply takes something, or the move would look like an oversight."""
    move, opponent = story.moves[0], story.boards[1].turn
    counts = story.exchanges(opponent)
    if not (counts and counts[0].taken.pieces):
        return None
    first, *later = counts
    if first.gain <= 0:
        return _reason("trades", move, first.moves)
    level = next((count for count in later if count.gain <= 0), None)
    if level and len(level.moves) <= HORIZON and not story.gain(opponent):
        return _exchange("lends", move, first._replace(moves=level.moves))
    return _exchange("offers", move, first)


def _plain_merit(story: Story, analysis: Analysis) -> Reason:
    board, (best, *others) = analysis.board, analysis.lines
    chances = chances_of(best, board.rules)
    if loss := story.gain(board.turn.opponent):
        return _exchange("gives_up", best.move, loss)
    if others and is_clearly_worse(others[0], best, board.rules):
        code = "stands_out"
    elif best.book:
        code = "book"
    elif not 1 - DECIDED < chances < DECIDED:
        code = "keeps_lead" if chances > 0.5 else "resists"
    elif others and about_equal(others[0], best):
        return _reason("as_good", best.move, story.excerpt(), other=str(others[0].move))
    else:
        code = "best_position"
    return _reason(code, best.move, story.excerpt())


def _is_gambit(board: Board, best: Line, gain: Exchange) -> bool:
    """Whether the line puts the mover ahead in pieces, unforced, and the score does not follow."""
    own, other, _, _ = board.position
    is_ahead = own.bit_count() - gain.given.pieces > other.bit_count() - gain.taken.pieces
    has_lead = best.result == "win" or best.score >= CLEAR_LEAD
    return is_ahead and not (has_lead or gain.is_forcing(0))


def _is_shot(board: Board, gain: Exchange, start: int = 0) -> bool:
    """Only a sacrifice that must be taken is a shot, and only like pieces are so counted."""
    is_plain = not (board.rules.may_decline or gain.taken.flying_kings or gain.given.flying_kings)
    is_sacrifice = bool(gain.given.pieces) and not gain.moves[start].captures
    return is_plain and is_sacrifice and gain.is_forcing(start)


def _exchange(code: str, move: Move, count: Exchange) -> Reason:
    return _reason(code, move, count.moves, taken=count.taken, given=count.given)


def _crowning(code: str, move: Move, story: Story, plies: int) -> Reason:
    square = story.rules.square_name(story.crowning_square(plies))
    shown = max(story.excerpt(plies), story.moves[:plies], key=len)
    return _reason(code, move, shown, square=square)


def _reason(code: str, move: Move, moves: Sequence[Move], **values: int | str | Haul) -> Reason:
    texts = [str(each) for each in moves]
    values |= {
        "move": str(move),
        "first": texts[0],
        "reply": "".join(texts[1:2]),
        "line": " ".join(texts),
        "rest": " ".join(texts[1:]),
    }
    return Reason(code, values, tuple(moves))
