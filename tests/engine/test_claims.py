"""Replays whatever explanations claim in seeded random games, under every rule set."""

import re
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from crownhead import Board, Engine, Game, Side
from crownhead.engine.explain import explain_best, explain_mistake, explain_unblamed
from crownhead.rules.ruleset import RULE_SETS
from crownhead.rules.squares import row_and_column

MISSED_GAINS = {"misses_shot", "misses_gain", "misses_more"}
GAINS = MISSED_GAINS | {"shot", "takes", "gains", "gambit", "exchanges"}
LOSSES = {"allows_shot", "drops", "costs", "gives_up", "hands_over", "offers"}
CROWNINGS = {"allows_king", "misses_king", "crowns", "gets_king"}


def replayed(board, moves):
    boards = [board]
    for move in moves:
        boards.append(boards[-1].play(str(move)))
    return boards


def captures(board):
    return [move for move in board.legal_moves() if move.captures]


def taken_by(side, boards, moves):
    """Return the pieces taken, and how many of them were flying kings."""
    victims = [
        board.pieces()[square]
        for board, move in zip(boards, moves, strict=False)
        for square in move.captures
        if board.turn is side
    ]
    return len(victims), sum(map(str.isupper, victims)) * boards[0].rules.kings_fly


def check_count(code, values, boards, moves):
    side = boards[0].turn if code in GAINS else boards[0].turn.opponent
    taken, given = (taken_by(each, boards, moves) for each in (side, side.opponent))
    assert (values["taken"], values["given"]) == (taken, given)
    lead = taken[0] + 2 * taken[1] - given[0] - 2 * given[1]
    assert lead == 0 if code == "exchanges" else lead > 0
    if "shot" in code:
        forcing = moves[code in LOSSES :]
        assert given[0]
        assert not any([boards[0].rules.may_decline, taken[1], given[1], forcing[0].captures])
        assert all(one.captures or other.captures for one, other in pairwise(forcing))
    if code in ("drops", "hands_over", "takes"):
        assert (len(moves), given[0]) == (1 + (code != "takes"), 0)


def leads(side, boards, moves):
    """Return how much more a side has taken than lost, after each number of plies."""
    counts = (
        (taken_by(side, boards, moves[:plies]), taken_by(side.opponent, boards, moves[:plies]))
        for plies in range(len(moves) + 1)
    )
    return [taken[0] + 2 * taken[1] - given[0] - 2 * given[1] for taken, given in counts]


def check_swing(code, values, boards, moves):
    lead, size = leads(boards[0].turn, boards, moves), values["taken"].worth - values["given"].worth
    assert size > 0
    if code == "gives_back":
        assert lead[-1] + size in lead
        assert lead[-1] + size > 0
    else:
        assert moves[1].captures
        assert -size in lead
        assert lead[-1] >= 0


def check_missed(board, reason, played):
    """The line played is never as far ahead, be it after its first move or with nothing to take."""
    lead = leads(board.turn, replayed(board, played.pv), played.pv)
    rests = [lead[ply] for ply, move in enumerate(played.pv) if not move.captures]
    assert max([lead[1], *rests]) < reason.values["taken"].worth - reason.values["given"].worth


def check_crowning(code, values, boards, moves):
    board, move = next(pair for pair in zip(boards, moves, strict=False) if pair[0].crowns(pair[1]))
    assert (board.turn is boards[0].turn) == (code != "allows_king")
    assert (board is boards[0]) == (code == "crowns") or code == "misses_king"
    square = next(at for at in move.path if board.rules.square_name(at) == values["square"])
    assert row_and_column(square, board.size)[0] == (board.size - 1) * (board.turn is Side.BLACK)


def check(board, reason):
    code, values, moves = reason
    boards, rules = replayed(board, moves), board.rules
    assert rules.may_decline or len(moves) == 1 or not captures(boards[-1])
    if code in GAINS | LOSSES:
        check_count(code, values, boards, moves)
    elif code in ("gives_back", "lends"):
        check_swing(code, values, boards, moves)
    elif code == "trades":
        assert all(taken_by(side, boards, moves)[0] for side in Side)
    elif code in CROWNINGS:
        check_crowning(code, values, boards, moves)
    elif code == "parries":
        passed = Board.from_pieces(board.pieces(), board.turn.opponent, rules=rules)
        assert passed.parse_move(values["threat"]).captures
        for capture in captures(boards[1]):  # Whatever is still on offer can be answered.
            assert captures(boards[1].play(capture)) or len(captures(boards[1])) > 1
    elif code.startswith("forced"):
        assert len(board.distinct_moves()) == 1
        assert (code != "forced") == bool(moves[0].captures and not rules.may_decline)
        assert code != "forced_most" or rules.must_take_most
    elif code in ("takes_last", "blocks"):
        reason = "no_pieces" if code == "takes_last" else "no_moves"
        assert Game(boards[1]).outcome == (board.turn, reason)


def explanations(analysis, chance):
    yield analysis.best, explain_best(analysis)
    for line in chance.sample(analysis.lines[1:], min(2, len(analysis.lines) - 1)):
        yield line, explain_mistake(analysis.board, line, analysis.best)
        yield line, explain_unblamed(analysis.board, line, analysis.best)


@pytest.mark.parametrize("rules", RULE_SETS, ids=repr)
def test_what_explanations_claim_is_true_on_the_board(rules):
    chance, engine, seen = Random(1), Engine("classic"), Counter()
    while seen["positions"] < 160:
        game = Game(Board(rules=rules))
        while not game.outcome and game.node.ply < 120:
            analysis = engine.analyse(game.board, depth=3)
            for line, explanation in explanations(analysis, chance):
                for text in explanation.view().values():
                    assert not re.search(r"[{}]|\b0 pieces|None|-\d+ piece", text)
                    assert not (rules.is_lettered and re.search(r"\d[-x]\d|on \d", text))
                for reason in explanation.reasons:
                    check(game.board, reason)
                    if reason.code in MISSED_GAINS:
                        check_missed(game.board, reason, line)
                    seen[reason.code] += 1
            seen["positions"] += 1
            game.play(chance.choice(analysis.lines[:4]).move)
    assert all(seen.keys() & kind for kind in (GAINS, LOSSES, CROWNINGS, {"parries"})), seen
