import pytest

from crownhead import Board, CrownheadError, Side
from crownhead.relay.clock import Clock
from crownhead.relay.protocol import TimeControl
from crownhead.relay.room import Room, Seat

BLACK, WHITE = Side.BLACK, Side.WHITE
GRACE, PATIENCE = 30, 60


def started(fen=None, host_away_since=None):
    clock = Clock.set_to(TimeControl(seconds=100, increment=2))
    seats = {BLACK: Seat("host", away_since=host_away_since)}
    room = Room("ID", 8, fen or Board().fen(), seats, clock, touched=0)
    room.admit(Seat("guest"), 0, GRACE)
    return room


def play(room, moves, now=0):
    for move in moves.split():
        room.play(room.turn, len(room.moves), move, now)


def test_a_move_charges_its_time_and_adds_the_increment():
    room = started()
    play(room, "11-15", now=10)
    assert room.clock.view(15)["left"] == {BLACK: 92, WHITE: 95}


def test_the_flag_falls_when_the_time_is_used():
    room = started()
    room.check_flag(99.9)
    assert room.playing
    room.check_flag(100)
    assert room.outcome == (WHITE, "time")


def test_after_a_restart_the_clock_waits_for_the_player_to_move():
    room = started()
    room.reopen(10, GRACE)
    room.arrive(WHITE, 12)
    assert room.clock.left(BLACK, 20) == 90
    room.arrive(BLACK, 20)
    assert room.clock.left(BLACK, 25) == 85


def test_after_a_restart_the_clock_also_waits_for_the_player_who_moves_next():
    room = started()
    room.reopen(10, GRACE)
    room.arrive(BLACK, 12)
    play(room, "11-15", now=12)
    room.arrive(WHITE, 20)
    assert room.clock.left(WHITE, 25) == 95


def test_a_held_clock_runs_again_after_the_grace():
    room = started()
    room.reopen(10, GRACE)
    assert room.clock.flag_falls_at() == 130


def test_a_host_who_was_away_sending_the_link_loses_no_time_and_cannot_be_claimed_against():
    room = started(host_away_since=-500)
    assert room.clock.left(BLACK, GRACE) == 100
    with pytest.raises(CrownheadError, match="may still come back"):
        room.claim(WHITE, PATIENCE - 1, PATIENCE)
    room.claim(WHITE, PATIENCE, PATIENCE)
    assert room.outcome == (WHITE, "abandonment")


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
    room = started()
    room.draw(BLACK, 0)
    room.draw(BLACK, 0)
    assert room.playing
    room.draw(WHITE, 0)
    assert room.outcome == (None, "agreement")


def test_a_rematch_swaps_colours_and_resets_the_clock():
    room = started()
    play(room, "11-15", now=50)
    room.resign(WHITE, 60)
    room.rematch(WHITE, 70, GRACE)
    assert room.game == 1
    room.rematch(BLACK, 70, GRACE)
    assert (room.game, room.moves, room.turn, room.side_of("host", None)) == (2, [], BLACK, WHITE)
    assert room.clock.view(70)["left"] == {BLACK: 100, WHITE: 100}
