import pytest


def test_a_visitor_who_opens_no_table_opens_no_socket(world):
    assert world.tab().socket is None


def test_a_guest_with_nothing_unfinished_hangs_up_on_leaving(world):
    tab = world.tab().open(mode="random")
    assert tab.table["state"] == "seeking"
    tab.do("close")
    assert (tab.socket, tab.view["connection"]) == (None, "closed")


def test_an_address_sets_the_terms_and_becomes_the_invitation(world):
    host = world.tab().open(mode="room", size="10", clock="5 3", side="white")
    terms = host.table["terms"]
    assert (host.table["board"]["size"], terms["clock"], terms["side"]) == (10, "5+3", "white")
    assert host.view["address"] == {"mode": "room", "room": host.table["room"]}


def test_terms_change_under_the_same_id(world):
    host = world.tab().open(mode="room", fen="B:W18:B1")
    room = host.table["room"]
    host.do("choose", choices={"clock": "3+2", "size": "8"})
    assert (host.table["board"]["fen"], host.table["clock"]["left"]["black"]) == ("B:W18:B1", 180)
    host.do("choose", choices={"size": "10"})
    assert (host.table["room"], len(host.table["board"]["pieces"])) == (room, 40)


def test_the_invitation_follows_the_rules_and_the_host_moves_first(world):
    host = world.tab().open(mode="room", rules="international")
    assert (host.table["terms"]["side"], host.view["address"]["rules"]) == (
        "white",
        "international",
    )
    host.do("choose", choices={"size": "8"})
    assert (host.table["terms"]["side"], host.view["address"].get("rules")) == ("black", None)
    host.do("choose", choices={"rules": "russian", "size": "8"})
    friend = world.tab().open(**host.view["address"])
    assert (host.table["status"], friend.table["board"]["rules"]["name"]) == (
        "your_move",
        "russian",
    )


def test_a_link_from_before_a_change_of_rules_shows_them_before_it_seats_anyone(world):
    host = world.tab().open(mode="room")
    address = host.view["address"]
    host.do("choose", choices={"rules": "brazilian"})
    friend = world.tab().open(**address)
    friend.lose_connection()
    friend.ring()
    assert (friend.table["state"], host.table["state"]) == ("invited", "waiting")
    assert friend.table["invitation"]["rules"] == friend.table["board"]["rules"]
    friend.open(**friend.table["invitation"]["link"])
    assert (friend.table["state"], friend.table["invitation"]) == ("playing", None)


def test_a_typed_id_shows_other_rules_first_and_a_pasted_link_has_named_them(world):
    room = world.tab().open(mode="room", rules="casual", size="10").table["room"]
    friend = world.tab().open(mode="room")
    friend.do("try_id", text=room)
    table = friend.table
    assert (table["state"], table["invitation"]["rules"]["name"]) == ("waiting", "casual")
    friend.do("try_id", text=f"https://example.org/#mode=room&room={room}&size=10&rules=casual")
    assert (friend.table["state"], friend.table["invitation"]) == ("playing", None)


def test_a_friends_terms_stand_in_for_ones_own_room_until_they_are_declined(world):
    room = world.tab().open(mode="room", rules="international", clock="5+3").table["room"]
    friend = world.tab().open(mode="room")
    own = friend.table
    friend.do("try_id", text=room)
    table = friend.table
    assert (table["status"], table["board"]["size"], table["turn"]) == ("invited", 10, "white")
    assert table["invitation"]["clock"] == "5+3"
    friend.do("decline_invitation")
    assert friend.table == own


def test_a_host_whom_the_relay_shuts_out_waits_for_nobody_and_can_try_again(world):
    host = world.tab().open(mode="room")
    room = host.table["room"]
    refusal = '{"type": "error", "code": "origin_refused", "values": {}}'
    host.do("heard", socket=host._socket_name, text=refusal, at=0)
    host.lose_connection()
    assert host.table["status"] == "shut_out"
    host.do("retry")
    assert (host.table["status"], host.table["room"]) == ("waiting", room)


def test_a_search_takes_the_preferred_clock_and_can_be_changed(world):
    first, second = world.tab(), world.tab().open(mode="random", clock="1+1")
    first.wake(random="3+2")
    first.open(mode="random")
    assert (first.table["state"], first.view["address"]["clock"]) == ("seeking", "3+2")
    first.do("choose", choices={"clock": "1+1"})
    assert first.table["state"] == second.table["state"] == "playing"
    assert first.notices == second.notices == []


def test_a_mistyped_id_leaves_the_host_in_their_room(world):
    host = world.tab().open(mode="room")
    address = host.view["address"]
    host.do("try_id", text="BBBB-BBBB")
    assert (host.table["id_refusal"]["code"], host.table["state"]) == ("no_such_room", "waiting")
    host.do("try_id", text=address["room"].lower())
    assert host.table["id_refusal"]["code"] == "own_room"
    world.tab().open(**address)
    assert (host.table["state"], host.view["address"]) == ("playing", address)


@pytest.mark.parametrize(
    "text",
    [
        " {first}-{second} ",
        "https://example.org/a/long/way/down/index.html#mode=room&room={first}{second}",
        "Play me! <https://example.org/#mode=room&room={first}{second}&size=8>.",
        "https://example.org/#room={first}{second}で待っています",
    ],
)
@pytest.mark.parametrize("params", [{}, {"room": "WRONG"}])
def test_an_id_is_taken_typed_or_from_a_pasted_link(world, text, params):
    room = world.tab().open(mode="room").table["room"]
    friend = world.tab().open(mode="room", **params)
    friend.do("try_id", text=text.format(first=room[:4].lower(), second=room[4:]))
    assert (friend.table["state"], friend.view["address"]["room"]) == ("playing", room)


@pytest.mark.parametrize(
    ("params", "code"),
    [
        ({"clock": "soon"}, "bad_choice"),
        ({"clock": "inf"}, "bad_choice"),
        ({"size": "9"}, "board_size"),
        ({"rules": "frisian"}, "rules_name"),
        ({"clock": "999+0"}, "bad_choice"),
        ({}, "too_many_rooms"),
    ],
)
def test_a_refused_search_says_why_and_stops_looking(world, params, code):
    world.start(rooms_per_hour=1)
    world.tab().open(mode="room")
    table = world.tab().open(mode="random", **params).table
    assert (table["status"], table["refusal"]["code"]) == ("no_game", code)


def test_nobody_is_looked_for_without_a_connection(world):
    tab = world.tab().open(mode="random")
    tab.lose_connection()
    assert tab.table["state"] == "entering"
    tab.ring()
    assert tab.table["state"] == "seeking"


def test_a_damaged_memory_is_replaced(world):
    tab = world.tab(token="short", rooms=[7]).open(mode="room")
    assert (tab.table["state"], len(tab.browser.remembered["token"])) == ("waiting", 43)
