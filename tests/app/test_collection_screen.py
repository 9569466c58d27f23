import asyncio
import json
from inspect import isawaitable
from io import BytesIO
from zipfile import ZipFile

import pytest

from crownhead import Board, CrownheadError
from crownhead.app.collection import CollectionScreen, cache
from crownhead.app.host import Host
from crownhead.app.library import export
from crownhead.app.library.views import row_view
from crownhead.app.playout import attempt, judge
from crownhead.app.storage.contents import keep_collection, save_study
from crownhead.app.storage.draft import Draft
from crownhead.app.storage.library import Library
from crownhead.app.storage.store import MemoryStore
from crownhead.notation.link import link_params, linked_game
from crownhead.notation.pdn import read_game, read_records

GAMES = """
[Black "Z. Ann"] [Event "Cup, game 10"] [Date "1950"] 11-15 23-19 8-11 1-0
[Black "Bob"] [Event "Cup, game 9"] [Date "1946"] 11-15 22-18 9-13 0-1
[Event "Win"] [FEN "W:W27,K32:B20"] 0-1
[Event "Crowned"] [FEN "W:W1:B20"] 0-1
[Event "Engine first"] [FEN "B:WK14,K15:BK4"] 0-1
[Event "Cooked"] [FEN "B:WK32:BK1"] 1-0
[Event "Hold"] [FEN "B:WK32:BK1"] 1/2-1/2
[Event "First Position"] [FEN "W:WK27,K23:BK28,12"] 0-1
[Event "Shot"] [FEN "W:W31,27,19:B17,12,5"] 0-1
"""
OTHERS = '[Black "Red"] 9-13 22-18 * [Black "Red"] 11-15 23-19 *'
LETTERS = '[White "Anna"] [Black "Boris"] 1. c3-d4 f6-e5 2. d4:f6 g7:e5 1-0\n'
MIXED = f"""{LETTERS * 2}
[White "Ton"] [Black "Harm"] 1. 32-28 19-23 0-2
[GameType "21,B,10,10,N1,0"] [FEN "W:W31-50:B1-20"] 1. 32-28 1-0
[GameType "25"] [FEN "W:Wc3:Bd4"] 1-0
"""
HOST = Host()


def done(result):
    return asyncio.run(result) if isawaitable(result) else result


def visit(screen, **params):
    done(screen.catch_up())
    done(screen.open({key: str(value) for key, value in params.items()}))
    return screen.view()


def load(screen, text, name="games.pdn"):
    params = done(screen.load(name, file=BytesIO(text.encode())))["params"]
    visit(screen, **params)
    return params["collection"]


@pytest.fixture
def screen(monkeypatch):
    monkeypatch.setattr(judge, "SEARCH_LIMIT", {"nodes": 20_000})
    monkeypatch.setattr(attempt, "REPLY_SECONDS", 0)
    monkeypatch.setattr(cache, "_opened", {})
    HOST.library = Library(MemoryStore())
    screen = CollectionScreen(HOST)
    load(screen, GAMES)
    return screen


def settled(screen):
    done(screen.think())
    return screen.view()


def numbers(view):
    return [row["number"] for row in view["list"]["rows"]]


def solve(screen, number):
    visit(screen, collection=screen.browser.id, problem=number)
    return settled(screen)["problem"]


def play(screen, move):
    screen.move(move, screen.attempt.game.board.fen())
    return settled(screen)["problem"]


def reloaded(screen):
    cache._opened.clear()
    fresh = CollectionScreen(HOST)
    fresh.restore(json.loads(json.dumps(screen.save())))
    return fresh


def kept(kind):
    return done(HOST.library.entries(kind))


def test_games_are_listed_before_they_are_indexed(screen):
    games = screen.view()["list"]
    assert (len(games["rows"]), games["continuations"]) == (9, None)
    assert games["rows"][0]["ballot"]["moves"] == "11-15 23-19 8-11"
    assert settled(screen)["list"]["continuations"][0]["games"] == 2


def test_tags_and_position_narrow_the_list_together(screen):
    screen.explore("11-15", Board().fen())
    screen.explore("11-15", Board().fen())
    assert screen.view()["list"]["found"] is None
    assert numbers(settled(screen)) == [1, 2]
    screen.search({"player": "bob"})
    assert [each["text"] for each in screen.view()["list"]["continuations"]] == ["22-18"]
    assert linked_game(screen.pick(2)["params"]).node.ply == 1


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ({"order": "date"}, [2, 1, 3]),
        ({"order": "black", "descending": True}, [2, 1, 3]),
        ({"order": "event"}, [6, 4, 2, 1]),
        ({"order": "result"}, [1, 6, 7, 2]),
        ({"order": "length", "descending": True}, [1, 2, 3]),
        ({"descending": True}, [9, 8]),
    ],
)
def test_games_are_sorted_with_the_unknown_last(screen, query, first):
    screen.search(query)
    assert numbers(settled(screen))[: len(first)] == first


def test_the_calculators_position_is_searched_for_in_the_only_collection(screen):
    visit(screen, **link_params(read_game("11-15 23-19")))
    assert numbers(settled(screen)) == [1]


def test_with_several_collections_each_says_how_often_it_has_the_position(screen):
    load(screen, OTHERS, "others.pdn")
    visit(screen, **link_params(read_game("11-15")))
    found = {each["name"]: each for each in settled(screen)["finder"]["collections"]}
    assert (found["games.pdn"]["found"], found["others.pdn"]["found"]) == (2, 1)
    visit(screen, **found["games.pdn"]["params"])
    assert numbers(settled(screen)) == [1, 2]


def test_faulty_games_can_be_listed_and_their_legal_part_opened(screen):
    screen.search({"faulty": True})
    assert numbers(settled(screen)) == [2, 4]
    opened = screen.pick(2)
    assert (opened["fault"]["move"], len(linked_game(opened["params"]).main_line())) == (2, 2)


def test_a_fault_in_a_variation_is_told_apart(screen):
    opened = done(screen.load("one.pdn", "1. 11-15 (1. 9-13 22-15) 23-19 *"))
    assert "9-13" in opened["fault"]["variation"]
    assert len(linked_game(opened["params"]).main_line()) == 2


def test_a_zip_is_kept_and_read_again(screen):
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("a.pdn", GAMES)
        archive.writestr("b.pdn", OTHERS)
    opened = done(screen.load("both.zip", file=file))
    assert visit(reloaded(screen), **opened["params"])["list"]["games"] == 11


def test_each_file_is_kept_once_and_the_last_used_is_shown(screen):
    first = screen.browser.id
    assert load(screen, OTHERS) != first
    assert screen.view()["red_first"]
    assert (load(screen, GAMES, "again.pdn"), len(kept("collection"))) == (first, 2)
    view = visit(reloaded(screen))
    assert (view["address"], view["list"]["games"]) == ({"collection": first}, 9)


def test_pasted_games_are_read_back_as_they_were(screen):
    opened = done(screen.load("Pasted", '[Black "Zoë"] 11-15 * [Black "将"] 9-13 *'))
    rows = visit(reloaded(screen), **opened["params"])["list"]["rows"]
    assert [row["title"] for row in rows] == ["Zoë", "将"]


@pytest.mark.parametrize("text", ['[GameType "40"] 32-28 * [GameType "40"] 31-27 *', "1. 11-18 *"])
def test_a_file_that_is_wholly_refused_changes_nothing(screen, text):
    before = screen.view()
    opened = done(screen.load("bad.pdn", text, keep=True))
    assert (opened["params"], opened["fault"]["game"]) == (None, 1)
    with pytest.raises(CrownheadError):
        done(screen.load("letter.txt", "Dear Ann"))
    assert (screen.view(), len(kept("collection")), kept("study")) == (before, 1, [])


def test_a_collection_asks_for_rules_and_keeps_the_answer_until_it_is_changed(screen):
    id = load(screen, MIXED)
    question = screen.view()["list"]["question"]
    assert (question["games"], question["fault"]["candidates"][:2]) == (2, ["russian", "brazilian"])
    done(screen.choose_rules("brazilian"))
    assert load(screen, MIXED) == id
    for games in screen.view()["list"], visit(reloaded(screen), collection=id)["list"]:
        assert (games["question"], games["rows"][0]["rules"]["rules"]) == (None, "brazilian")
    [record] = done(HOST.library.read([id]))
    assert len(row_view(record.entry)["rule_sets"]) == 4
    assert next(read_records("".join(export._texts(record)))).rules.name == "brazilian"
    done(screen.choose_rules(None))
    assert screen.view()["list"]["question"] == question


def test_a_mixed_file_is_searched_and_scored_under_each_games_rules(screen):
    load(screen, MIXED)
    screen.search({"rules": {"rules": "international", "size": 10}, "player": "harm"})
    games = settled(screen)["list"]
    assert [(row["title"], row["result"]) for row in games["rows"]] == [("Ton \u2013 Harm", "0-2")]
    assert (games["score"]["won"], games["results"]["1-0"]) == (1, ["1-0", "2-0"])
    assert games["continuations"] == [
        {"text": "32-28", "games": 1, "black": 1, "drawn": 0, "white": 0}
    ]
    screen.search({"rules": None, "player": ""})
    screen.set_up("W:W31-50:B1-20", 10)
    assert numbers(settled(screen)) == [4]
    problem = solve(screen, 5)
    assert (problem["you"], play(screen, "c3xe5")["state"]) == ("white", "solved")


def test_optional_jumps_are_offered_among_the_errors_and_for_a_lone_game(screen):
    assert settled(screen)["list"]["question"] is None
    screen.search({"faulty": True})
    assert screen.view()["list"]["question"]["fault"]["candidates"] == ["casual"]
    assert done(screen.load("one.pdn", "11-15 22-18 9-13"))["fault"]["candidates"] == ["casual"]
    opened = done(screen.load("one.pdn", file=BytesIO(b"11-15 22-18 9-13"), rules="casual"))
    assert (opened["fault"], opened["params"]["rules"]) == (None, "casual")


def test_a_backup_is_named_as_one(screen):
    with pytest.raises(CrownheadError, match="is a backup"):
        done(screen.load("library.crownhead", "PK"))


def test_a_lone_game_is_kept_only_when_brought_to_the_library(screen):
    assert "game" in done(screen.load("one.pdn", "9-13"))["params"]
    assert not kept("study")
    ids = {done(screen.load("one.pdn", "9-13", keep=True))["params"]["study"] for _ in range(2)}
    assert ids == {entry.id for entry in kept("study")}
    assert (len(ids), len(kept("collection"))) == (1, 1)


@pytest.mark.parametrize(
    ("text", "ply"),
    [
        ("1. 11-15 23-19 2. 8-11 22-17", 4),
        ("1. 11-15 23-19 2. 9-15", 2),
        ("1. 11-15 23-19 1-0", 0),
        ('[FEN "W:W27,K32:B20"] 27-23 *', 0),
    ],
)
def test_only_an_unfinished_game_opens_at_its_last_position(screen, text, ply):
    assert len(linked_game(done(screen.load("Pasted", text))["params"]).moves) == ply


def test_a_deleted_collection_leaves_the_screen_and_comes_back_from_the_bin(screen):
    for place in "bin", "shelf":
        [record] = done(HOST.library.read([screen.browser.id]))
        HOST.library.keep(record.edited("other tab", place=place))
        assert done(screen.catch_up())
        view = screen.view()
        assert (view["is_gone"], not view["list"]) == (place == "bin",) * 2
        screen = reloaded(screen)
        visit(screen, **view["address"])


def test_a_kept_file_that_cannot_be_read_says_why(screen):
    id = done(keep_collection(HOST.library, "letter.txt", BytesIO(b"Dear Ann"), 0))
    assert visit(screen, collection=id)["fault"]["code"] == "pdn_no_games"


def test_the_cache_drops_the_collection_used_longest_ago(screen, monkeypatch):
    first, second = screen.browser.id, load(screen, OTHERS)
    read = [done(cache.indexed_collection(HOST.library, id)) for id in (first, second, first)]
    assert read[0] is read[2]
    monkeypatch.setattr(cache, "MAX_BYTES", 1)
    assert done(cache.open_collection(HOST.library, first)) is read[0]
    again = done(cache.open_collection(HOST.library, second))
    assert (again is read[1], len(again.records)) == (False, 2)


def test_a_game_with_a_study_is_marked(screen):
    params = screen.pick(2)["params"]
    save_study(Draft.new(HOST.library, "study"), linked_game(params), params["origin"])
    assert done(screen.catch_up())
    assert [row["number"] for row in screen.view()["list"]["rows"] if row["is_annotated"]] == [2]


def test_the_next_game_follows_the_lists_filter_and_order_after_a_reload_too(screen):
    screen.search({"event": "cup", "order": "length"})
    settled(screen)
    origin = screen.pick(2)["params"]["origin"]
    assert done(screen.locate(origin))["place"] == (1, 2)
    screen = reloaded(screen)
    assert (done(screen.locate(origin))["place"], cache._opened) == (None, {})
    assert done(screen.neighbour(origin, -1)) is None
    assert done(screen.neighbour(origin, 1))["params"]["origin"] == f"{screen.browser.id}/1"
    assert done(screen.locate("elsewhere/1")) is None


@pytest.mark.parametrize(("number", "ply"), [(5, 1), (9, 0)], ids=["tables", "search"])
def test_a_problem_is_solved_by_its_hints_and_marked(screen, number, ply):
    view = solve(screen, number)
    assert (view["you"], view["ply"], view["can_take_back"]) == ("white", ply, False)
    while view["state"] == "yours":
        screen.hint()
        view = play(screen, screen.view()["problem"]["hint"])
    assert (view["state"], view["outcome"]["result"]) == ("solved", "0-1")
    rows = visit(reloaded(screen), collection=screen.browser.id)["list"]["rows"]
    assert [row["number"] for row in rows if row["task"] and row["task"]["solved"]] == [number]


def test_a_move_that_lets_the_result_slip_is_told_and_can_be_taken_back(screen):
    solve(screen, 8)
    assert play(screen, "27-31")["state"] == "slipped"
    screen.take_back()
    assert settled(screen)["problem"]["is_proved"]


def test_a_problem_whose_win_the_count_will_draw_says_so_and_goes_back(screen):
    load(screen, '[GameType "21,B,10,10,N1,0"] [FEN "W:WK23,K28:BK1"] 0-1 ' * 2)
    view = solve(screen, 1)
    while view["state"] == "yours":
        game = screen.attempt.game
        seen = {node.board for node in game.by_ply()}
        away = [move for move in game.board.legal_moves() if game.board.play(move) not in seen]
        view = play(screen, str(max(away, key=lambda move: move.path[-1])))
    assert (view["slip"], view["outcome"]) == ("out_of_reach", None)
    screen.take_back()
    view = settled(screen)["problem"]
    assert view["moves_left"] <= view["quiet"]["moves_left"]


def test_a_stated_result_that_cannot_be_forced_is_not_held_against_the_solver(screen):
    assert solve(screen, 6)["is_refuted"]
    assert play(screen, "1-6")["state"] == "yours"


def test_a_draw_that_cannot_be_held_is_not_blamed_on_the_solver_after_a_reload(screen):
    load(screen, '[FEN "W:W32,K27:B28,K19,K18"] 1/2-1/2 ' * 2)
    assert solve(screen, 1)["is_refuted"]
    play(screen, "27-31")
    fresh = reloaded(screen)
    visit(fresh, **screen.view()["address"])
    view = settled(fresh)["problem"]
    assert (view["state"], view["is_refuted"], view["slip"]) == ("yours", True, None)


def test_a_draw_says_how_long_it_must_be_held(screen):
    assert solve(screen, 7)["moves_left"] == 10
    assert play(screen, "1-6")["moves_left"] == 9


def test_the_next_problem_skips_one_that_cannot_be_set_up(screen):
    solve(screen, 3)
    assert done(screen.next_problem())["params"]["problem"] == "5"


@pytest.mark.parametrize("number", ["1", "4", "0", "99", "x"])
def test_an_address_of_no_problem_shows_the_list(screen, number):
    with pytest.raises(CrownheadError, match="no problem"):
        solve(screen, number)
    assert screen.view()["list"]


def test_a_reload_keeps_the_search_and_the_problem(screen):
    screen.search({"event": "hold"})
    solve(screen, 7)
    before = play(screen, "1-6")
    fresh = reloaded(screen)
    assert visit(fresh, **screen.view()["address"])["problem"]["board"] == before["board"]
    assert numbers(visit(fresh, collection=screen.browser.id)) == [7]


def test_a_click_on_a_list_that_is_gone_does_nothing(screen):
    assert screen.pick(99) is None
    assert visit(screen, collection="elsewhere")["is_gone"]
    assert screen.pick(1) is None


def test_a_page_past_the_last_shows_the_last(screen):
    screen.turn_to(1)
    assert (screen.view()["list"]["page"], len(numbers(screen.view()))) == (0, 9)


def test_a_saved_search_that_makes_no_sense_is_refused_at_once(screen):
    with pytest.raises(CrownheadError, match="not a year"):
        CollectionScreen(HOST).restore(screen.save() | {"query": {"year": "x"}})
