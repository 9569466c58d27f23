import asyncio

import pytest

from crownhead import Board, CrownheadError
from crownhead.app.play import computer, records
from crownhead.notation.link import linked_game
from crownhead.rules.ballots import ballots
from crownhead.rules.ruleset import RULE_SETS

from .helpers import move, opened


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(computer, "PAUSE_SECONDS", 0)


def think(play):
    asyncio.run(play.think())


def any_move(play):
    move(play, play.view()["board"]["moves"][0]["text"])


def played(play):
    return [row["text"] for row in play.view()["moves"]]


def test_the_computer_answers_and_the_board_is_locked_until_then():
    play = opened()
    move(play, "11-15")
    assert play.view()["board"]["moves"] == []
    move(play, "24-20")
    assert played(play) == ["11-15"]
    think(play)
    assert len(played(play)) == 2
    assert play.view()["board"]["moves"]


def test_a_move_sent_twice_is_played_once():
    play = opened(mode="two", fen="W:WK32:BK1")
    fen = play.view()["board"]["fen"]
    play.move("32-27", fen)
    play.move("32-27", fen)
    assert played(play) == ["32-27"]


def test_undo_goes_back_to_the_players_turn_whether_or_not_the_computer_has_answered():
    play = opened(side="white")
    think(play)
    first = played(play)
    assert not play.view()["can_undo"]
    any_move(play)
    play.undo()
    assert played(play) == first
    any_move(play)
    think(play)
    play.undo()
    assert played(play) == first


def test_two_players_take_back_one_move_at_a_time():
    play = opened(mode="two")
    move(play, "11-15", "24-20")
    play.undo()
    assert played(play) == ["11-15"]
    play.undo()
    assert (played(play), play.view()["can_undo"]) == ([], False)


def test_a_ballot_is_an_accepted_one_and_cannot_be_undone():
    play = opened(side="white", opening="ballot")
    assert tuple(played(play)) in {ballot.moves for ballot in ballots() if ballot.accepted}
    play.undo()
    assert len(played(play)) == 3


def test_an_address_may_name_any_ballot():
    assert played(opened(size="10", ballot="9-13 21-17 5-9")) == ["9-13", "21-17", "5-9"]
    with pytest.raises(CrownheadError, match="ballot cannot be"):
        opened(ballot="9-13")


def test_there_are_no_ballots_on_ten_by_ten():
    play = opened(opening="ballot")
    play.choose(size="10")
    assert play.view()["board"]["fen"] == Board(10).fen()


def test_three_hints_are_all_that_a_game_gets_despite_undo_and_reload():
    play = opened()
    for left in (2, 1, 0):
        play.hint()
        think(play)
        play = opened(play.save())
        assert play.view()["hints_left"] == left
        move(play, play.view()["hint"])
        play.undo()
    play.hint()
    think(play)
    assert play.view()["hint"] is None


def test_a_hint_is_spent_only_when_a_new_one_is_shown():
    play = opened()
    play.hint()
    move(play, "11-15")
    think(play)
    assert play.view()["hints_left"] == 3
    play.undo()
    for _ in range(2):
        play.hint()
        think(play)
    assert play.view()["hints_left"] == 2


@pytest.mark.parametrize(
    ("fen", "move"), [("B:W14,32:B1,9", "9x18"), ("B:W14,15,22,23:BK10", "10x17x26x19x10")]
)
def test_a_hint_on_a_forced_move_is_free(fen, move):
    play = opened(fen=fen)
    play.hint()
    think(play)
    assert (play.view()["hint"], play.view()["hints_left"]) == (move, 3)


@pytest.mark.parametrize("fen", ["B:W18:B", "B:W:B14", "B:W32:B28"])
def test_a_link_to_a_finished_position_is_refused(fen):
    play = opened()
    before = play.view()
    with pytest.raises(CrownheadError):
        asyncio.run(play.open({"fen": fen}))
    assert play.view() == before


def test_a_hint_is_masters_move_at_any_level():
    play = opened(level="novice", fen="B:W22,24,32:B8,11,15")
    play.hint()
    think(play)
    assert play.view()["board"]["arrows"] == [{"path": (15, 19), "kind": "hint"}]


@pytest.mark.parametrize(
    ("fen", "accepted"),
    [
        ("B:WK32,K28:BK1,K5", True),
        ("B:W21-32:B1-12", False),
        ("B:WK32,K28,K27:BK1", False),
        ("B:W25-32:B1-12", True),
    ],
    ids=["dead", "alive", "computer wins", "computer loses"],
)
def test_the_computer_accepts_a_draw_when_it_has_nothing_to_play_for(fen, accepted):
    play = opened(fen=fen)
    assert play.offer_draw() is accepted
    assert (play.view()["outcome"] is not None) is accepted


def test_the_player_resigns_even_on_the_computers_turn_and_the_result_stands():
    play = opened()
    move(play, "11-15")
    play.resign()
    think(play)
    play.undo()
    play.offer_draw()
    assert played(play) == ["11-15"]
    assert opened(play.save()).view()["outcome"]["result"] == "0-1"
    assert play.save()["first_paint"]["is_over"]
    assert play.draft.entry.summary["standing"] == "lost"


@pytest.mark.parametrize("params", [{"mode": "two"}, {"fen": "B:W30:B1"}])
def test_only_whole_games_against_the_computer_count_in_the_record(params):
    play = opened(**params)
    play.resign()
    assert play.draft.entry.summary["standing"] is None


def test_a_rematch_swaps_colours_and_keeps_the_other_choices():
    play = opened(level="advanced", size="10")
    before = play.view()["setup"]
    play.rematch()
    assert play.view()["setup"] == before | {"side": "white"}


def test_the_player_takes_the_side_to_move_in_a_position_and_keeps_it_at_another_level():
    play = opened(fen="W:WK32:BK1")
    play.choose(level="master")
    assert play.view()["setup"]["side"] == "white"
    assert play.view()["board"]["fen"] == "W:WK32:BK1"


def test_an_address_replaces_a_game_in_progress_only_when_the_player_says_so():
    play = opened(mode="two", size="10")
    move(play, "16-21")
    assert opened(play.save(), mode="two", size="10").view()["offered"] is None
    for start, moves in (False, ["16-21"]), (True, []):
        asked = opened(play.save(), mode="two", size="8")
        assert (played(asked), asked.view()["offered"]["size"]) == (["16-21"], 8)
        asked.answer_offer(start)
        assert (played(asked), asked.view()["offered"]) == (moves, None)
    assert played(opened(game=play.draft.entry.id)) == ["16-21"]


def test_a_game_with_every_move_taken_back_leaves_the_library():
    play = opened()
    move(play, "11-15")
    id = play.draft.entry.id
    play.undo()
    with pytest.raises(CrownheadError, match="not in this device"):
        opened(game=id)


def test_a_link_to_a_position_resumes_on_arrival_but_restarts_within_the_page():
    link = {"mode": "two", "fen": "W:WK32:BK1"}
    play = opened(**link)
    move(play, "32-27")
    play = opened(play.save(), **link)
    assert played(play) == ["32-27"]
    asyncio.run(play.open(link))
    assert played(play) == []


@pytest.mark.parametrize(
    "params",
    [
        {"level": "wizard"},
        {"size": "9"},
        {"size": "x"},
        {"clock": "0+5"},
        {"clock": "inf"},
        {"fen": "W:W18:B18"},
        {"rules": "italian"},
        {"rules": "russian", "size": "10"},
    ],
)
def test_a_bad_address_is_refused_and_the_game_stays(params):
    play = opened()
    move(play, "11-15")
    with pytest.raises(CrownheadError):
        asyncio.run(play.open(params))
    assert played(play) == ["11-15"]


def test_looking_back_locks_the_board_and_links_to_the_position_shown():
    play = opened(mode="two")
    move(play, "11-15", "24-20")
    play.show(1)
    assert play.view()["board"]["moves"] == []
    game = linked_game(play.link())
    assert game.board == Board().play("11-15")
    assert len(game.main_line()) == 2


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 4},
        {"moves": "11-15 11-15"},
        {"moves": 7},
        pytest.param({"start": "B:WK32:BK1", "moves": "1-5 32-28 5-1 28-32 " * 99}, id="endless"),
        {"setup": {}},
        {"hints": -1},
        {"strength": 1e9},
        {"started": 1e30},
        {"settled": {"winner": "green", "reason": "resignation"}},
    ],
)
def test_a_damaged_or_newer_record_is_refused(damage):
    play = opened()
    move(play, "11-15")
    record = play.draft.record.content
    assert records.read_record(record).game.node.ply == 1
    with pytest.raises(CrownheadError, match="newer" if "version" in damage else "damaged"):
        records.read_record(record | damage)


@pytest.mark.parametrize("rules", [rules for rules in RULE_SETS if not rules.is_english], ids=repr)
def test_a_game_under_other_rules_is_played_kept_and_linked_under_them(rules):
    play = opened(rules=rules.name, size=str(rules.size), level="novice", opening="ballot")
    assert (play.view()["setup"]["side"], played(play)) == (rules.first_mover, [])
    any_move(play)
    think(play)
    play.resign()
    again = opened(play.save())
    assert again.sitting.game.board == play.sitting.game.board == linked_game(again.link()).board
    assert again.view()["outcome"]["result"] == f"0-{rules.points_for_win}"
    assert play.draft.entry.summary.items() >= {"rules": rules.name, "standing": "lost"}.items()
    assert play.draft.record.content["version"] == 2


def test_an_english_game_is_still_written_for_older_pages():
    play = opened(level="beginner")
    move(play, "11-15")
    assert play.draft.record.content["version"] == 1


@pytest.mark.parametrize(
    ("params", "rules", "side"),
    [
        ({"level": "master"}, "russian", "black"),
        ({"size": "10"}, "english", "white"),
        ({"rules": "international"}, "international", "black"),
        ({"rules": "casual", "side": "black"}, "casual", "black"),
        ({"fen": "B:W30:B1"}, "english", "black"),
        ({"ballot": "9-13 21-17 5-9"}, "english", "white"),
    ],
)
def test_an_address_that_gives_a_board_without_rules_means_english(params, rules, side):
    setup = opened(opened(rules="russian", side="black").save(), **params).view()["setup"]
    assert (setup["rules"], setup["side"]) == (rules, side)


def test_a_set_up_position_keeps_its_looks_and_its_player_under_other_rules():
    play = opened(fen="W:WK29:B4", mirrored="1")
    play.choose(rules="russian", size="8")
    view = play.view()
    assert (view["board"]["fen"], view["setup"]["side"]) == ("W:WKa1:Bh8", "white")
    assert (view["uncounted"], play.link()["mirrored"]) == ("position", "1")
    play.new_game()
    assert (play.view()["uncounted"], play.view()["setup"]["mirrored"]) == (None, False)


def test_other_rules_are_offered_during_a_game_and_begun_after_it():
    play = opened()
    move(play, "11-15")
    play.change_rules(rules="russian")
    assert (played(play), play.view()["offered"]["rules"]) == (["11-15"], "russian")
    play.answer_offer(start=True)
    move(play, "c3-d4")
    play.resign()
    play.change_rules(rules="international")
    assert (played(play), play.view()["board"]["rules"]["name"]) == ([], "international")


def test_rules_used_elsewhere_replace_no_game_and_no_set_up_position():
    fresh, begun, set_up = opened(), opened(), opened(fen="W:WK29:B4")
    move(begun, "11-15")
    for play in fresh, begun, set_up:
        play.prefer_rules(rules="international")
    assert [play.view()["board"]["size"] for play in (fresh, begun, set_up)] == [10, 8, 8]


def test_either_of_two_players_resigns_whoever_is_to_move():
    play = opened(mode="two")
    move(play, "11-15")
    play.resign("black")
    assert play.view()["outcome"]["winner"] == "white"


def test_a_game_goes_on_with_optional_jumps():
    play = opened(mode="two")
    move(play, "11-15", "22-18")
    optional = play.view()["board"]["compulsion"]["optional_under"]
    for rules in optional, "english", optional:
        play.change_rules(rules=rules)
        assert (play.view()["setup"]["rules"], play.view()["offered"]) == (rules, None)
    move(play, "9-13")
    play.change_rules(rules="english")
    assert play.view()["offered"]["rules"] == "english"
    play = opened(play.save())
    assert (played(play), play.view()["setup"]["rules"]) == (["11-15", "22-18", "9-13"], "casual")
    assert "compulsion" not in play.view()["board"]
    assert [row["taken"] for row in play.view()["moves"]] == [0, 0, 0]


@pytest.mark.parametrize(
    ("rules", "fen", "tried", "refusals"),
    [
        ("russian", "W:WKa1:Bc3,f4", "a1xd4", {"29,18", "29,11", "29,8", "29,4"}),
        ("russian", "W:Wb6:Bc7,f6,g3", "b6xd8xg5", {"9,2,16"}),
        ("brazilian", "W:Wa1,h2:Bb2,d4,g3", "h2xf4", {"28", "28,19"}),
    ],
)
def test_a_refusal_names_the_rule_that_a_jump_breaks(rules, fen, tried, refusals):
    play = opened(mode="two", rules=rules, fen=fen)
    with pytest.raises(CrownheadError) as refused:
        move(play, tried)
    compulsion = play.view()["board"]["compulsion"]
    assert compulsion["refusals"] == dict.fromkeys(refusals, refused.value.code)
    assert refused.value.code == {"russian": "must_go_on", "brazilian": "must_take_most"}[rules]
    assert compulsion["optional_under"] is None


def test_an_ending_counts_down_to_its_draw():
    play = opened(mode="two", rules="international", fen="W:WK47:BK1")
    left = []
    for text in ["47-42", "1-6", "42-48", "6-1", "48-43", "1-6", "43-49", "6-1", "49-43", "1-7"]:
        assert play.view()["quiet"]["reason"] == "ending_count"
        left.append(play.view()["quiet"]["moves_left"])
        move(play, text)
    assert left == [5, 5, 4, 4, 3, 3, 2, 2, 1, 1]
    assert play.view()["outcome"] == {"result": "1-1", "winner": None, "reason": "ending_count"}
