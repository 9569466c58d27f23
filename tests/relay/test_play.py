import errno
import os
import sqlite3
import threading
from contextlib import closing

import pytest

FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


@pytest.mark.parametrize(("size", "move"), [(8, "11-15"), (10, "17-22")])
def test_a_move_reaches_the_opponent_and_a_resend_does_nothing(relay, size, move):
    black, white = relay.game(size=size)
    for _ in range(2):
        assert black.ask("move", game=1, ply=0, move=move)["moves"] == [move]
    assert white.unread()[-1]["moves"] == [move]


def test_the_rules_refuse_a_dodged_capture(relay):
    black, _ = relay.game(fen="B:W14,32:B1,9")
    assert "9x18" in black.ask("move", game=1, ply=0, move="1-5")["message"]


def test_nobody_moves_for_another_or_takes_a_seat(relay):
    _, white = relay.game()
    stranger = relay.guest()
    assert white.ask("move", game=1, ply=0, move="11-15")["code"] == "not_your_turn"
    assert stranger.ask("join", room=relay.room)["code"] == "room_full"
    assert stranger.ask("move", game=1, ply=0, move="11-15")["code"] == "not_seated"


def test_a_room_id_is_read_as_people_type_it(relay):
    room = relay.guest().ask("create")["room"]
    typed = f" {room[:4].lower()}-{room[4:]} ".translate(FULL_WIDTH)
    assert relay.guest().ask("join", room=typed)["room"] == room


def test_the_terms_change_under_the_same_id_until_the_game_starts(relay):
    host = relay.guest()
    room = host.ask("create")["room"]
    host.ask("change", size=10, side="white")
    joined = relay.guest().ask("join", room=room)
    assert (joined["size"], joined["you"]) == (10, "black")
    assert host.ask("change", size=8)["size"] == 10


def test_a_finished_position_opens_no_room(relay):
    assert relay.guest().ask("create", fen="W:W29:B22,25")["code"] == "already_over"


def test_a_request_from_the_last_game_leaves_the_rematch_alone(relay):
    black, white = relay.game()
    for player, kind in ((black, "resign"), (black, "rematch"), (white, "rematch")):
        player.ask(kind, game=1)
    room = black.ask("resign", game=1)
    assert (room["game"], room["you"], room["outcome"]) == (2, "white", None)


def test_the_relay_drops_the_flag_unasked(relay):
    _, white = relay.game(clock={"seconds": 1})
    white.send("join", room=relay.room)
    outcome = white.expect("room", lambda room: room["outcome"])["outcome"]
    assert outcome == {"result": "0-1", "winner": "white", "reason": "time"}


def test_a_win_is_claimed_only_once_the_opponents_last_tab_has_gone(start):
    relay = start(claim=0)
    black, white = relay.game()
    tab = relay.guest(black.token)
    tab.ask("join", room=relay.room)
    black.ask("leave")
    assert white.ask("claim", game=1)["code"] == "claim_too_early"
    tab.socket.close()
    white.expect("room", lambda room: room["players"]["black"]["claim_in"] == 0)
    assert white.ask("claim", game=1)["outcome"]["reason"] == "abandonment"


def test_seekers_are_paired_on_the_same_board_and_clock_only(relay):
    terms = {"size": 10, "clock": {"seconds": 300, "increment": 3}}
    first, cancelled = relay.guest(), relay.guest()
    cancelled.ask("seek", **terms)
    cancelled.ask("leave")
    for player, wanted in (
        (relay.guest(), terms | {"size": 8}),
        (relay.guest(), terms | {"clock": None}),
        (first, terms),
    ):
        assert player.ask("seek", **wanted)["type"] == "seeking"
    assert relay.guest().ask("seek", **terms)["room"] == first.expect("room")["room"]


def test_nobody_is_paired_with_their_own_second_tab(relay):
    player = relay.guest()
    player.ask("seek")
    assert relay.guest(player.token).ask("seek")["type"] == "seeking"


def test_a_restart_keeps_the_game_the_seats_and_the_pairing(relay):
    first, second = relay.guest(), relay.guest()
    first.ask("seek", clock={"seconds": 600})
    room = second.ask("seek", clock={"seconds": 600})
    black = second if room["you"] == "black" else first
    black.ask("move", game=1, ply=0, move="11-15")
    relay.stop()
    relay.start(grace=600)
    again = relay.guest(black.token).ask("seek")
    assert (again["room"], again["you"], again["moves"]) == (room["room"], "black", ["11-15"])
    assert again["clock"]["held"] > 0


def test_a_move_that_cannot_be_stored_is_not_acknowledged(relay):
    black, white = relay.game()
    with closing(sqlite3.connect(relay.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        for _ in range(2):
            assert black.ask("move", game=1, ply=0, move="11-15")["code"] == "storage_failed"
    assert white.unread() == []
    assert black.ask("move", game=1, ply=0, move="9-13")["moves"] == ["9-13"]


def test_nobody_hears_of_a_move_until_it_is_on_the_disk(relay, monkeypatch):
    black, white = relay.game()
    black.unread()
    syncing, synced = threading.Event(), threading.Event()
    monkeypatch.setattr(os, "fsync", lambda file: (syncing.set(), synced.wait(60)))
    black.send("move", game=1, ply=0, move="11-15")
    assert syncing.wait(60)
    for player in (black, white):
        with pytest.raises(TimeoutError):
            player.socket.recv(0.1)
    synced.set()
    assert white.expect("room")["moves"] == ["11-15"]


def test_a_failing_disk_acknowledges_nothing(relay, monkeypatch):
    def fail(file):
        raise OSError(errno.EIO, "Input/output error")

    black, _ = relay.game()
    black.unread()
    monkeypatch.setattr(os, "fsync", fail)
    black.send("move", game=1, ply=0, move="11-15")
    assert "storage_failed" in black.socket.recv(60)


def test_a_failure_to_store_does_not_hide_that_the_opponent_has_gone(start):
    relay = start(claim=0)
    black, white = relay.game()
    white.ask("leave")
    with closing(sqlite3.connect(relay.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert black.ask("claim", game=1)["code"] == "storage_failed"
    assert black.ask("claim", game=1)["outcome"]["winner"] == "black"


def test_an_idle_room_expires(start):
    host = start(idle_room=0.05).guest()
    host.send("create")
    room = host.expect("room")["room"]
    host.expect("expired")
    assert host.ask("join", room=room)["code"] == "no_such_room"


def test_an_idle_game_is_lost_by_the_side_to_move(start):
    relay = start(idle_game=0.05)
    _, white = relay.game()
    white.send("join", room=relay.room)
    assert white.expect("room", lambda room: room["outcome"])["outcome"]["winner"] == "white"
