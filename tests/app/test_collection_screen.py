import asyncio
from io import BytesIO

import pytest

from crownhead import Board, CrownheadError
from crownhead.app.collection import CollectionScreen, problem
from crownhead.app.host import Host
from crownhead.notation.link import link_params, linked_game
from crownhead.notation.pdn import read_game

GAMES = """
[Black "Ann"] 11-15 23-19 8-11 1-0
[Black "Bob"] 11-15 22-18 9-13 0-1
[Event "Win"] [FEN "W:W27,K32:B20"] 0-1
[Event "Crowned"] [FEN "W:W1:B20"] 0-1
[Event "Engine first"] [FEN "B:WK14,K15:BK4"] 0-1
[Event "Cooked"] [FEN "B:WK32:BK1"] 1-0
[Event "Hold"] [FEN "B:WK32:BK1"] 1/2-1/2
[Event "First Position"] [FEN "W:WK27,K23:BK28,12"] 0-1
"""
HOST = Host()


@pytest.fixture
def screen(monkeypatch):
    monkeypatch.setattr(problem, "LIMIT", {"nodes": 20_000})
    screen = CollectionScreen(HOST)
    screen.load("games.pdn", GAMES)
    return screen


def settled(screen):
    asyncio.run(screen.think())
    return screen.view()


def numbers(view):
    return [row["number"] for row in view["rows"]]


def play(screen, move):
    screen.move(move, screen.problem.game.board.fen())
    return settled(screen)["problem"]


def test_games_are_listed_before_they_are_indexed(screen):
    assert (len(screen.view()["rows"]), screen.view()["continuations"]) == (8, None)
    assert settled(screen)["continuations"][0]["games"] == 2


def test_tags_and_position_narrow_the_list_together(screen):
    screen.explore("11-15", Board().fen())
    screen.explore("11-15", Board().fen())
    assert numbers(settled(screen)) == [1, 2]
    screen.search({"player": "bob"})
    assert [each["text"] for each in screen.view()["continuations"]] == ["22-18"]
    assert linked_game(screen.pick(2)["link"]).node.ply == 1


def test_the_calculators_position_is_searched_for(screen):
    screen.open(link_params(read_game("11-15 23-19")))
    assert numbers(settled(screen)) == [1]


def test_faulty_games_can_be_listed_and_their_legal_part_opened(screen):
    screen.search({"faulty": True})
    assert numbers(settled(screen)) == [2, 4]
    opened = screen.pick(2)
    assert (opened["error"]["move"], len(linked_game(opened["link"]).main_line())) == (2, 2)


def test_a_lone_game_or_a_bad_file_leaves_the_collection_open(screen):
    assert screen.load("one.pdn", file=BytesIO(b"9-13"))["link"]
    with pytest.raises(CrownheadError):
        screen.load("letter.txt", "Dear Ann")
    assert (screen.view()["name"], screen.view()["games"]) == ("games.pdn", 8)


def test_a_problem_is_solved_by_playing_it_out(screen):
    screen.solve(5)
    view = settled(screen)["problem"]
    assert (view["you"], view["ply"], view["canTakeBack"]) == ("white", 1, False)
    while view["standing"] == "sound":
        screen.hint()
        origin, *landings = screen.view()["problem"]["board"]["arrows"][0]["path"]
        view = play(screen, f"{origin}-{landings[-1]}")
    assert (view["standing"], view["outcome"]["result"]) == ("solved", "0-1")


def test_a_move_that_lets_the_result_slip_is_told_and_can_be_taken_back(screen):
    screen.solve(8)
    settled(screen)
    assert play(screen, "27-31")["standing"] == "slipped"
    screen.take_back()
    assert settled(screen)["problem"]["standing"] == "sound"


def test_a_stated_result_that_cannot_be_forced_is_not_held_against_the_solver(screen):
    screen.solve(6)
    assert settled(screen)["problem"]["standing"] == "refuted"


def test_the_next_problem_skips_one_that_cannot_be_set_up(screen):
    screen.solve(3)
    screen.solve_next()
    assert screen.problem.number == 5


def test_a_reload_keeps_the_search_and_the_problem(screen):
    screen.search({"event": "hold"})
    screen.solve(7)
    before = play(screen, "1-6")
    fresh = CollectionScreen(HOST)
    fresh.restore(screen.save())
    fresh.reload("games.pdn", BytesIO(GAMES.encode()))
    assert (numbers(fresh.view()), fresh.view()["problem"]["board"]) == ([7], before["board"])


def test_a_click_on_a_list_that_is_gone_does_nothing(screen):
    assert screen.pick(99) is None
    screen.close()
    screen.solve(3)
    assert (screen.pick(1), screen.problem) == (None, None)


def test_a_page_past_the_last_shows_the_last(screen):
    screen.turn_to(1)
    assert (screen.view()["page"], len(screen.view()["rows"])) == (0, 8)


def test_a_kept_file_that_comes_late_or_never_leaves_a_newer_one_open(screen):
    screen.reload("older.pdn", BytesIO(b"1. 11-15 * 1. 9-13 *"))
    assert not screen.give_up("older.pdn")
    assert screen.view()["games"] == 8


def test_a_saved_search_that_makes_no_sense_is_dropped_with_its_file(screen):
    fresh = CollectionScreen(HOST)
    fresh.restore(screen.save() | {"query": {"year": "x"}})
    with pytest.raises(CrownheadError, match="not a year"):
        fresh.reload("games.pdn", BytesIO(GAMES.encode()))
    assert fresh.give_up("games.pdn")
    assert fresh.view()["name"] == ""
