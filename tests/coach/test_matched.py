from functools import cache
from random import Random

import pytest

from crownhead import Board, Engine, Game, Side
from crownhead.coach.matched import LADDER, Matched, material_lead
from crownhead.coach.rating import FIRST_RATING, SHORTEST_STEP, STRONGEST, WEAKEST, Rating, Result
from crownhead.engine.levels import Level, Opponent
from crownhead.rules.ruleset import RULE_SETS

engine = cache(Engine)


def matched(rating, seed=0):
    return Matched(Opponent(engine, Random(seed), seconds=None, nodes=20_000), rating)


def share(rating, fen, *moves, tries=40):
    game, player = Game(Board.from_fen(fen)), matched(rating)
    return sum(str(player.choose(game)) in moves for _ in range(tries)) / tries


def after(scores):
    rating = Rating()
    for score in scores:
        rating = rating.after(Result(rating.points, score))
    return rating


@pytest.mark.parametrize("rules", RULE_SETS, ids=repr)
def test_every_rung_plays_under_every_rule_set(rules):
    game = Game(Board(rules=rules))
    for rung in LADDER:
        game.play(matched(rung.rating).choose(game))
    assert game.node.ply == len(LADDER)


def test_it_sees_a_shot_more_often_as_its_rating_rises():
    seen = [share(rating, "B:W22,24,32:B8,11,15", "15-19") for rating in (1000, 1125, 1250)]
    assert 0 == seen[0] < seen[1] < seen[2] == 1


def test_only_the_weakest_puts_a_man_where_it_is_simply_taken():
    fen, gifts = "B:W22,23,26,27:B1,14", ["14-17", "14-18"]
    assert share(WEAKEST, fen, *gifts) > 0.5
    assert share(FIRST_RATING, fen, *gifts) == 0


def test_only_the_weakest_overlooks_an_optional_jump():
    game = Game(Board.from_fen("B:W14,29-32:B1,9", rules="casual"))
    for rating, jumps in (WEAKEST, {True, False}), (FIRST_RATING, {True}):
        assert {bool(matched(rating, seed).choose(game).captures) for seed in range(20)} == jumps


@pytest.mark.parametrize("rating", [WEAKEST, 1300, 1800])
@pytest.mark.parametrize(
    ("fen", "rules"),
    [
        ("B:WK32:BK1,K2", "english"),
        ("B:WK32,K28:BK1,K2,K3", "english"),
        ("B:WK5:BK10,K13,K19", "english"),  # The shortest win gives two kings away.
        ("B:WK32:BK1,K2", "casual"),
        ("B:WKh2:BKa1,Kb2,Kc1,Ke1", "russian"),
    ],
)
def test_it_finishes_a_won_ending_against_master(rating, fen, rules):
    game, player = Game(Board.from_fen(fen, rules=rules)), matched(rating)
    while game.outcome is None:
        is_its_turn = game.board.turn is Side.BLACK
        game.play(
            player.choose(game) if is_its_turn else player.opponent.choose(game, Level.MASTER)
        )
    assert game.outcome.winner is Side.BLACK


def test_a_lead_is_counted_after_the_captures():
    board = Board().play("11-15").play("22-18").play("15x22")
    assert material_lead(board, Side.BLACK) == 0
    shot = Board.from_fen("B:W22,24,32:B8,11,15").play("15-19")
    assert material_lead(shot, Side.BLACK) == -material_lead(shot, Side.WHITE) == 100


def test_a_few_games_reach_either_end_and_none_passes_it():
    assert (after([1] * 6).points, after([0] * 6).points) == (STRONGEST, WEAKEST)


def test_steps_shorten_while_results_are_mixed_and_lengthen_in_a_streak():
    settled = [1, 0] * 6
    assert after(settled).step == SHORTEST_STEP < after(settled + [1] * 4).step


def test_beating_a_weaker_opponent_gains_less():
    gains = [Rating().after(Result(strength, 1)).points for strength in (500, 900, 1300)]
    assert FIRST_RATING < gains[0] < gains[1] < gains[2]
