import pytest

from crownhead import Board, CrownheadError, Side
from crownhead.relay import Limits
from crownhead.relay.room import CALLED_OFF, Room, Seat
from crownhead.rules.clock import Clock, TimeControl

BLACK, WHITE = Side.BLACK, Side.WHITE
LIMITS = Limits(grace=30, claim=60, no_show=600)


def started(fen=None, host_away_since=None):
    clock = Clock.set_to(TimeControl(seconds=100, increment=2))
    seats = {BLACK: Seat("host", away_since=host_away_since, ready=host_away_since is None)}
    room = Room("ID", 8, fen or Board().fen(), seats, clock, touched=0)
    room.admit(Seat("guest"), 0, LIMITS)
    return room


def play(room, moves, now=0):
    for move in moves.split():
        room.play(room.turn, len(room.moves), move, now, LIMITS)


def under_way():
    """Both have moved, and have 100 seconds."""
    room = started()
    play(room, "11-15", now=2)
    play(room, "23-19", now=4)
    room.clock.run(BLACK, 0)
    return room


def restart(room, now):
    for side in Side:
        room.depart(side, now, LIMITS, excused=True)


@pytest.mark.parametrize(("is_away", "kept"), [(False, LIMITS.idle_room), (True, LIMITS.idle_game)])
def test_a_result_waits_longer_for_a_player_who_was_away(is_away, kept):
    room = under_way()
    if is_away:
        room.depart(WHITE, 5, LIMITS)
    room.resign(BLACK, 10)
    assert room.deadline(LIMITS) == 10 + kept


def test_a_move_charges_its_time_and_adds_the_increment():
    room = started()
    play(room, "11-15", now=10)
    assert room.clock.view(15)["left"] == {BLACK: 92, WHITE: 95}


def test_the_flag_falls_when_the_time_is_used():
    room = under_way()
    room.check_time(99.9, LIMITS)
    assert room.playing
    room.check_time(100, LIMITS)
    assert room.outcome == (WHITE, "time")


def test_after_a_restart_the_clock_waits_for_the_player_to_move():
    room = under_way()
    restart(room, 10)
    room.arrive(WHITE, 12, LIMITS)
    assert room.clock.left(BLACK, 20) == 90
    room.arrive(BLACK, 20, LIMITS)
    assert room.clock.left(BLACK, 25) == 85


def test_after_a_restart_the_clock_also_waits_for_the_player_who_moves_next():
    room = under_way()
    restart(room, 10)
    room.arrive(BLACK, 12, LIMITS)
    play(room, "8-11", now=12)
    room.arrive(WHITE, 20, LIMITS)
    assert room.clock.left(WHITE, 25) == 95


def test_a_held_clock_runs_again_after_the_grace():
    room = under_way()
    restart(room, 10)
    assert room.clock.flag_falls_at() == 130


def test_a_host_who_was_away_sending_the_link_loses_no_time_and_no_game():
    room = started(host_away_since=-500)
    with pytest.raises(CrownheadError, match="may still come back"):
        room.claim(WHITE, 59, LIMITS)
    room.check_time(599, LIMITS)
    assert (room.playing, room.clock.left(BLACK, 599)) == (True, 100)
    room.check_time(600, LIMITS)
    assert room.outcome == CALLED_OFF


def test_the_first_clock_waits_until_the_board_can_take_a_move():
    room = started(host_away_since=0)
    room.arrive(BLACK, 10, LIMITS, ready=False)
    room.arrive(BLACK, 200, LIMITS)
    assert room.clock.left(BLACK, 205) == 95


def test_the_second_players_clock_waits_for_them_too():
    room = started()
    room.depart(WHITE, 1, LIMITS)
    play(room, "11-15", now=2)
    assert room.clock.left(WHITE, 200) == 100


def test_a_host_whose_connection_proves_dead_gets_the_time_back():
    room = started()
    room.depart(BLACK, 40, LIMITS)
    assert room.clock.left(BLACK, 200) == 100


def test_once_both_have_moved_leaving_stops_no_clock():
    room = under_way()
    room.depart(BLACK, 10, LIMITS)
    assert room.deadline(LIMITS) == 100


@pytest.mark.parametrize("moves", ["", "11-15"])
@pytest.mark.parametrize(
    "end",
    [
        lambda room: room.call_off(0),
        lambda room: room.resign(BLACK, 0),
        lambda room: room.resign(WHITE, 0),
        lambda room: room.check_time(100, LIMITS),
        lambda room: (room.draw(BLACK, 0), room.draw(WHITE, 0)),
        lambda room: (room.depart(WHITE, 0, LIMITS), room.claim(BLACK, 60, LIMITS)),
    ],
)
def test_a_game_that_ends_before_both_have_moved_is_called_off(moves, end):
    room = started()
    play(room, moves)
    end(room)
    outcome = room.view(BLACK, 100, LIMITS.claim)["outcome"]
    assert outcome == {"result": "*", "winner": None, "reason": "called_off"}


def test_repetition_draws_though_the_room_forgets_older_positions():
    room = started("B:WK32:BK1,12")
    play(room, "12-16" + " 32-27 1-6 27-32 6-1" * 2)
    assert room.outcome == (None, "repetition")


def test_a_draw_offer_outlasts_its_makers_move_but_not_the_reply():
    room = started()
    room.draw(BLACK, 0)
    play(room, "11-15")
    assert room.offer == BLACK
    play(room, "22-18")
    assert room.offer is None


def test_nobody_accepts_their_own_offer():
    room = under_way()
    room.draw(BLACK, 0)
    room.draw(BLACK, 0)
    assert room.playing
    room.draw(WHITE, 0)
    assert room.outcome == (None, "agreement")


def test_a_rematch_swaps_colours_and_resets_the_clock():
    room = started()
    play(room, "11-15", now=50)
    room.resign(WHITE, 60)
    room.rematch(WHITE, 70, LIMITS)
    assert room.game == 1
    room.rematch(BLACK, 70, LIMITS)
    assert (room.game, room.moves, room.turn, room.side_of({"host"})) == (2, [], BLACK, WHITE)
    assert room.clock.view(70)["left"] == {BLACK: 100, WHITE: 100}
