import asyncio

import pytest

from crownhead import CrownheadError
from crownhead.app.host import Host
from crownhead.app.library.backup import restore_backup
from crownhead.app.library.export import game_of
from crownhead.app.library.views import progress_view, row_view
from crownhead.app.play import computer
from crownhead.coach.rating import FIRST_RATING

from .helpers import backup_of, opened

GIVEAWAY = ["11-15", "23-19", "15-18"]
"""Black is about to lose two men for one."""


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(computer, "PAUSE_SECONDS", 0)


@pytest.fixture
def host():
    return Host()


def tab(host, saved=None, **params):
    return opened(saved, host, **params)


def script(play, *moves):
    """Make the moves of both sides."""
    for text in moves:
        play.sitting.play(text)
        play._acted()


def finish(play, winner):
    script(play, str(play.sitting.game.board.legal_moves()[0]))
    side = play.sitting.setup.side
    play.sitting.settle({"player": side, "computer": side.opponent}.get(winner), "resignation")
    play._acted()


def rating(play):
    return play.view()["rating"]


def test_a_new_visitor_meets_the_matched_opponent_and_a_returning_one_their_level(host):
    assert tab(host).view()["setup"]["level"] == "matched"
    saved = tab(host, level="beginner").save()
    del saved["setup"]["clock"], saved["unplayed"]["setup"]["clock"]
    view = tab(host, saved).view()
    assert (view["setup"]["level"], view["rating"], view["clock"]) == ("beginner", None, None)


@pytest.mark.parametrize(("winner", "stake"), [("player", "win"), ("computer", "loss")])
def test_a_result_moves_the_rating_as_promised_and_the_opponent_follows(host, winner, stake):
    play = tab(host)
    promised = rating(play)[stake]
    finish(play, winner)
    for view in rating(play), rating(tab(host, play.save())):
        assert (view["points"], view["change"]) == (FIRST_RATING + promised, promised)
    assert "Crownhead (Matched)" in game_of(play.draft.record).tags.values()
    play.rematch()
    assert play.sitting.strength == rating(play)["points"] == FIRST_RATING + promised != 900


@pytest.mark.parametrize(
    ("level", "winners", "is_suggested"),
    [
        ("matched", ["computer"], True),
        ("matched", ["computer", "player"], False),
        ("matched", ["player", "player", "computer"], False),
        ("novice", ["computer"], True),
        ("master", ["computer"], False),
    ],
)
def test_lessons_are_suggested_after_a_beginners_loss(host, level, winners, is_suggested):
    for winner in winners:
        play = tab(host, level=level)
        assert not play.view()["suggests_lessons"]
        finish(play, winner)
    assert play.view()["suggests_lessons"] == is_suggested


def test_each_rule_set_and_board_has_its_own_rating(host):
    finish(tab(host, rules="russian"), "player")
    points = [rating(tab(host, **rules))["points"] for rules in ({"rules": "russian"}, {})]
    assert points[0] > points[1] == FIRST_RATING


def test_games_in_two_tabs_both_count_and_one_under_way_keeps_its_opponent(host):
    first, second, idle = tab(host), tab(host), tab(host)
    script(second, "11-15", "22-18")
    finish(first, "player")
    for other in second, idle:
        assert asyncio.run(other.catch_up())
    assert (second.sitting.strength, idle.sitting.strength) == (900, rating(first)["points"])
    finish(second, "player")
    assert rating(tab(host))["points"] > rating(first)["points"]


@pytest.mark.parametrize("help", ["undo", "hint"])
@pytest.mark.parametrize(
    ("winner", "uncounted", "standing", "points"),
    [("player", "help", None, FIRST_RATING), ("computer", None, "lost", 580)],
)
def test_after_help_only_a_loss_counts(host, help, winner, uncounted, standing, points):
    play = tab(host)
    script(play, "11-15", "24-20", "8-11", "28-24")
    getattr(play, help)()
    asyncio.run(play.think())
    play = tab(host, play.save())
    assert rating(play)["is_helped"]
    finish(play, winner)
    assert (play.view()["uncounted"], play.draft.entry.summary["standing"]) == (uncounted, standing)
    assert rating(tab(host))["points"] == points


def test_undoing_every_move_is_no_way_out_of_a_game_that_was_being_lost(host):
    play = tab(host)
    script(play, *GIVEAWAY)
    loss = rating(play)["loss"]
    while play.view()["can_undo"]:
        play.undo()
    play = tab(host, play.save())
    script(play, "11-15", "24-20")
    assert rating(tab(host))["points"] == FIRST_RATING + loss
    finish(play, "player")
    assert rating(tab(host))["points"] == FIRST_RATING


def test_a_game_from_a_set_up_position_is_not_rated(host):
    finish(tab(host, fen="B:W30:B1-4"), "player")
    assert rating(tab(host))["points"] == FIRST_RATING


@pytest.mark.parametrize("winner", ["player", "computer"])
def test_a_game_that_goes_on_with_optional_jumps_moves_no_rating(host, winner):
    play = tab(host)
    script(play, "11-15", "22-18")
    play.change_rules(rules="casual")
    play = tab(host, play.save())
    finish(play, winner)
    assert (play.view()["uncounted"], play.draft.entry.summary["standing"]) == ("rules", None)
    points = [rating(tab(host, rules=rules))["points"] for rules in ("english", "casual")]
    assert points == [FIRST_RATING] * 2


def test_optional_jumps_are_no_way_out_of_a_loss(host):
    play = tab(host)
    script(play, *GIVEAWAY)
    play.change_rules(rules="casual")
    assert (play.view()["setup"]["rules"], play.view()["offered"]["rules"]) == ("english", "casual")
    assert rating(tab(host))["points"] < rating(tab(host, rules="casual"))["points"] == FIRST_RATING


def test_rules_that_are_changed_before_the_first_move_are_rated(host):
    play = tab(host)
    play.change_rules(rules="casual")
    finish(play, "player")
    assert rating(tab(host, rules="casual"))["points"] > rating(tab(host))["points"] == FIRST_RATING


def test_a_game_left_in_the_middle_of_an_even_exchange_costs_nothing(host):
    play = tab(host)
    script(play, "11-15", "23-18", "8-11", "27-23", "9-14", "18x9")
    assert not rating(play)["is_at_stake"]
    play.new_game()
    assert rating(play)["points"] == FIRST_RATING


def test_a_game_left_while_behind_is_a_loss_until_it_is_finished(host):
    play = tab(host)
    script(play, *GIVEAWAY)
    assert (rating(play)["is_at_stake"], rating(play)["points"]) == (True, FIRST_RATING)
    id, loss = play.draft.entry.id, rating(play)["loss"]
    play.new_game()
    assert rating(play)["points"] == FIRST_RATING + loss
    finish(tab(host, game=id), "nobody")
    assert rating(tab(host))["points"] == FIRST_RATING


def test_deleting_a_lost_game_does_not_bring_the_points_back(host):
    play = tab(host)
    finish(play, "computer")
    play.draft.erase()
    assert rating(tab(host))["points"] == rating(play)["points"] < FIRST_RATING


def restore(source, target):
    asyncio.run(restore_backup(target.library, asyncio.run(backup_of(source.library))))


def test_a_backup_carries_the_rating_and_counts_each_game_once(host):
    play, other_device = tab(host), Host()
    finish(play, "player")
    for _ in range(2):
        restore(host, other_device)
    assert rating(tab(other_device))["points"] == rating(play)["points"] > FIRST_RATING


@pytest.mark.parametrize("damage", [{"score": 7}, {"strength": 1e300}, {"rules": "polish"}])
def test_a_backup_with_a_damaged_result_is_refused(host, damage):
    tab(host).log.add(
        "x/end", {"rules": "english", "size": 8, "strength": 900, "score": 1} | damage
    )
    with pytest.raises(CrownheadError, match="damaged"):
        restore(host, Host())


def test_help_is_warned_of_exactly_when_it_would_forfeit_a_win(host):
    def warnings():
        return play.view()["undo_unrates"], play.view()["hint_unrates"]

    play = tab(host)
    script(play, "11-15", "22-18")
    assert warnings() == (False, False)  # The only move so far, and a forced jump.
    script(play, "15x22", "25x18", "8-11", "29-25")
    assert warnings() == (True, True)
    play.undo()
    assert warnings() == (False, False)


@pytest.mark.parametrize(("level", "lost"), [("matched", 1), ("novice", 0)])
def test_the_library_counts_a_game_left_while_behind_as_the_rating_does(host, level, lost):
    play = tab(host, level=level)
    script(play, *GIVEAWAY)
    entries = [play.draft.entry, *asyncio.run(host.library.entries("matched"))]
    progress = progress_view(entries)
    assert sum(record["lost"] for record in progress["levels"]["english"]) == lost
    assert sum(each["games"] for each in progress["ratings"]) == lost
    assert row_view(play.draft.entry)["game"]["is_left_behind"] == bool(lost)
