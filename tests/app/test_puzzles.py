"""The Puzzles tab, on the packaged sets. Nothing here depends on which puzzles they hold."""

import asyncio
import json
import time
from pathlib import Path

import pytest

from crownhead import Board, CrownheadError, Rules
from crownhead.app.app import App
from crownhead.app.host import Host
from crownhead.app.library import LibraryScreen
from crownhead.app.library.backup import restore_backup
from crownhead.app.puzzles import PuzzlesScreen, history, run, screen, solving
from crownhead.app.puzzles.rating import Rating
from crownhead.app.puzzles.task import Task
from crownhead.app.review.keeping import keep_review
from crownhead.app.storage.contents import keep_online_game
from crownhead.app.storage.library import Library
from crownhead.app.storage.progress import Log
from crownhead.app.storage.store import MemoryStore
from crownhead.coach.puzzles import THEMES, file_name, has_puzzles, pack, packaged
from crownhead.engine.review import Review
from crownhead.notation.link import rules_params
from crownhead.notation.pdn import read_game
from crownhead.rules.game import Outcome
from crownhead.rules.ruleset import RULE_SETS
from crownhead.rules.side import Side

from .helpers import backup_of

ENGLISH, DAY = Rules.of(), 86_400
TRAP = read_game("1. 10-15 23-19 2. 6-10 22-17 3. 11-16 17-13 4. 16x23 13x6 5. 2x9 27x2")
ENGINES = Host()


class Clock:
    seconds = 1_800_000_000

    def now(self):
        return self.seconds * 1000


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = Clock()
    for module in history, run:
        monkeypatch.setattr(module, "now", clock.now)
    monkeypatch.setattr(solving, "STEP_SECONDS", 0)
    monkeypatch.setattr(solving, "SECONDS_A_CAPTURE", 0)
    monkeypatch.setattr(run, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(screen, "CLOCK_SECONDS", 0)
    return clock


class Tab(Host):
    """Drives the screen as the app does. `files` stand in for the package's."""

    def __init__(self, store=None, files=(), saved=None, **params):
        super().__init__()
        self.store, self.files = store or MemoryStore(), dict(files)
        self.library = Library(self.store)
        self.screen = PuzzlesScreen(self)
        if saved:
            self.screen.restore(json.loads(saved))
        self.do("open", params)

    def engine(self):
        """Its opinions do not change when the network is trained again."""
        return ENGINES.engine("classic")

    def reviewers(self):
        return [self.engine()]

    async def fetch(self, path):
        return self.files[path] if path in self.files else await super().fetch(path)

    def do(self, intent, *arguments):
        async def answer():
            await self.screen.catch_up()
            getattr(self.screen, intent)(*arguments)
            thinking = asyncio.create_task(self.screen.think())
            # A run thinks until it is over, so it gets only the few turns that a move needs.
            for _ in range(20):
                await asyncio.sleep(0)
            if not (self.view["run"] and self.view["solving"]):
                await thinking
            await self.library.flush()

        asyncio.run(answer())
        return self.view

    @property
    def view(self):
        return self.screen.view()

    @property
    def task(self):
        return (self.screen.solving or self.screen.run.solving).task

    @property
    def state(self):
        return self.view["solving"]["state"]

    def reloaded(self):
        saved = json.dumps(self.screen.save())
        return Tab(self.store, self.files, saved, **self.view["address"])

    def play(self, move):
        return self.do("move", str(move), self.view["board"]["fen"])

    def solve(self):
        for move in self.task.moves[self.view["solving"]["ply"] :: 2]:
            self.play(move)
        return self.view

    def miss(self):
        task = self.task
        return self.play(next(m for m in task.board.legal_moves() if m.bits != task.moves[0].bits))


def few_puzzles(count):
    puzzles = packaged(ENGLISH)
    return {file_name(ENGLISH): pack(map(puzzles.__getitem__, range(count)), ENGLISH)}


@pytest.mark.parametrize("rules", list(filter(has_puzzles, RULE_SETS)), ids=repr)
def test_a_solved_puzzle_shows_its_themes_and_raises_the_rating_of_its_rules(rules):
    tab = Tab(way="rated", **rules_params(rules))
    before = tab.view
    assert (before["solving"]["themes"], before["solving"]["rating"]) == ([], None)
    after = tab.solve()
    assert (tab.state, after["solving"]["themes"]) == ("solved", list(tab.task.themes))
    assert after["change"] == after["record"]["rating"] - before["record"]["rating"] > 0
    assert tab.screen.log.history.records() == [after["record"]]


def test_a_wrong_try_is_answered_on_the_board_and_rated_once_through_reloads():
    tab = Tab()
    first, task = tab.view["record"]["rating"], tab.task
    shown = tab.miss()["solving"]
    assert [move["text"] for move in shown["moves"][:2]] == [shown["tried"], shown["reply"]]
    assert (shown["state"], shown["ply"]) == ("wrong", len(shown["moves"]))
    lowered = tab.view["record"]["rating"]
    tab = tab.reloaded()
    assert (tab.task, tab.state) == (task, "wrong")
    assert tab.do("retry")["board"]["fen"] == task.board.fen()
    tab.miss()
    tab.do("retry")
    view = tab.solve()
    assert (tab.state, view["record"]["rating"], view["change"]) == (
        "solved",
        lowered,
        lowered - first,
    )
    assert lowered < first


def test_a_wrong_try_that_wins_back_a_piece_is_not_told_that_it_wins_nothing():
    tab = Tab()
    board = Board.from_fen("W:W14,18,26,27,28,31:B5,7,9,12,17,19,20")
    tab.screen.solving = solving.Solving(Task(board, (board.parse_move("26-23"),), rating=900))
    shown = tab.play("27-24")["solving"]
    assert (shown["result"], shown["refutation"]) == ("failed", "meagre")


def test_a_puzzle_missed_in_one_tab_is_not_rated_in_another():
    first = Tab()
    second = Tab(first.store)
    assert first.task == second.task
    record = first.miss()["record"]
    view = second.solve()
    assert (view["record"], view["change"], view["solving"]["is_repeat"]) == (record, None, True)


def test_the_log_is_read_again_after_another_tabs_answer_but_not_after_ones_own():
    class CountingStore(MemoryStore):
        listings = 0

        async def entries(self, kind, limit):
            self.listings += kind == "puzzle"
            return await super().entries(kind, limit)

    async def settle():
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def listings():
        store = CountingStore()
        app = App(lambda _: None, Host().fetch, store)
        for intent, args in ("open", {"params": {}}), ("give_away", {}):
            request = {"id": 1, "screen": "puzzles", "intent": intent, "args": args}
            await app.receive(json.dumps(request))
            await settle()
        assert len(store.records) == 1
        own = store.listings
        app.library_changed()
        await settle()
        return own, store.listings

    assert asyncio.run(listings()) == (1, 2)


def test_a_hint_shows_the_piece_and_then_the_move_and_leaves_the_rating():
    tab = Tab()
    record, path = tab.view["record"], tab.task.moves[0].path
    assert tab.do("hint")["board"]["arrows"] == [{"path": path[:1], "kind": "hint"}]
    assert tab.do("hint")["board"]["arrows"] == [{"path": path, "kind": "hint"}]
    assert Tab(tab.store, **tab.task.link()).solve()["record"] == record


def test_the_solution_is_played_out_and_counts_as_a_miss():
    tab = Tab()
    view = tab.do("give_away")
    assert (tab.state, view["solving"]["ply"]) == ("shown", len(tab.task.moves))
    assert view["change"] < 0


def test_a_shown_solution_can_be_played_which_keeps_the_streak_but_not_the_rating():
    tab = Tab(way="daily")
    record = tab.do("give_away")["record"]
    assert tab.do("retry")["board"]["fen"] == tab.task.board.fen()
    view = tab.reloaded().solve()
    assert (view["solving"]["result"], view["streak"], view["record"]) == ("failed", 1, record)


def test_a_missed_puzzle_waits_while_another_way_is_looked_at():
    tab = Tab(way="rated")
    task, change = tab.task, tab.miss()["change"]
    tab.do("open", {"way": "daily"})
    tab.do("open", {"way": "rated"})
    tab.do("retry")
    assert (tab.task, tab.solve()["change"]) == (task, change)


def test_a_page_left_open_overnight_brings_the_new_daily_puzzle_under_all_rules(clock):
    tab = Tab(way="daily", rules="russian")
    tab.miss()
    tab.do("open", {"way": "daily", "rules": "english"})
    tab.solve()
    assert tab.do("wake")["solving"]["state"] == "solved"
    clock.seconds += DAY
    tab.do("wake")
    assert (tab.state, tab.task) == ("asking", Tab(way="daily").task)
    tab.do("open", {"way": "daily", "rules": "russian"})
    assert tab.task == Tab(way="daily", rules="russian").task


def test_a_newcomer_begins_with_the_plainest_shot():
    tab = Tab()
    for _ in range(screen.FIRST_PUZZLES):
        assert "two_for_one" in tab.solve()["solving"]["themes"]
        tab.do("next")


def test_no_puzzle_comes_twice_until_all_are_used_up():
    tab, keys = Tab(files=few_puzzles(4)), []
    for _ in range(12):
        keys.append(tab.task.key)
        assert tab.solve()["solving"]["is_repeat"] == (len(keys) > 4)
        tab.do("next")
    assert [len(set(keys[first : first + 4])) for first in (0, 4, 8)] == [4, 4, 4]
    assert tab.view["record"]["rated"] == 4


def test_a_rating_finds_the_level_at_which_half_are_solved():
    rating = Rating()
    for _ in range(60):
        rating = rating.after(round(rating.points), is_solved=rating.points < 1700)
    assert abs(rating.points - 1700) < 100


def test_a_theme_is_practised_and_counted():
    tab = Tab(way="themes")
    theme = tab.view["themes"][0]
    tab.do("open", {"way": "themes", "theme": theme["name"]})
    assert theme["name"] in tab.solve()["solving"]["themes"]
    assert tab.do("open", {"way": "themes"})["themes"][0] == theme | {"solved": 1}


def test_every_theme_has_its_texts():
    file = Path(__file__).parents[2] / "web/locales/en/puzzles.json"
    assert json.loads(file.read_text(encoding="utf-8"))["puzzles"]["theme"].keys() == set(THEMES)


def test_the_daily_puzzle_is_everyones_and_days_in_a_row_make_a_streak(clock):
    tab, tasks, streaks = Tab(), set(), []
    tab.solve()
    for days in 0, 1, 1, 2:
        clock.seconds += days * DAY
        before = tab.do("open", {"way": "daily"})["streak"]
        assert tab.task == Tab(way="daily").task
        tasks.add(tab.task)
        streaks.append((before, tab.solve()["streak"]))
    assert (len(tasks), streaks) == (4, [(0, 1), (1, 2), (2, 3), (0, 1)])
    clock.seconds += DAY
    tab.do("open", {})
    assert not tab.do("give_away")["is_daily_solved"]


def test_a_waiting_daily_and_an_ended_streak_show_from_any_way(clock):
    tab, seen = Tab(way="daily"), []
    tab.solve()
    tab.do("open", {"way": "themes"})
    for _ in range(3):
        view = tab.do("wake")
        seen.append((view["is_daily_waiting"], view["streak"], view["ended_streak"]))
        clock.seconds += DAY
    assert seen == [(False, 1, 0), (True, 1, 0), (True, 0, 1)]


def test_a_day_is_a_date_on_the_players_calendar(clock, monkeypatch):
    def day_at(zone, hours):
        clock.seconds = 20_000 * DAY + hours * 3600
        with monkeypatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            day = history.today()
        time.tzset()
        return day

    assert [day_at("JST-9", 14), day_at("JST-9", 15), day_at("PST8", 7)] == [20_000, 20_001, 19_999]


def test_a_run_keeps_its_clock_and_its_score_through_reloads(clock):
    tab = Tab(way="run")
    deadline = tab.do("start_run")["run"]["deadline"]
    tab.solve()
    task = tab.task
    tab.do("open", {"way": "daily"})
    tab.do("open", {"way": "run", "rules": "russian"})
    clock.seconds += 179
    tab = tab.reloaded()
    assert (tab.task, tab.view["run"]["deadline"], tab.view["run"]["score"]) == (task, deadline, 1)
    assert Tab(tab.store).view["record"]["best_run"] == 1
    clock.seconds -= 3600
    assert tab.view["run"]["deadline"] == clock.now() + 1000
    clock.seconds += 1
    view = tab.do("move", str(task.moves[0]), task.board.fen())
    assert [view["run"][key] for key in ("is_over", "score", "is_best")] == [True, 1, True]
    assert view["record"]["rated"] == 0


def test_three_misses_end_a_run_whose_puzzles_can_be_seen_again():
    tab = Tab(way="run")
    tab.do("start_run")
    for _ in range(3):
        task = tab.task
        assert not tab.do("hint")["board"]["arrows"]
        view = tab.miss()
    assert (view["run"]["is_over"], view["solving"]) == (True, None)
    tab.do("open", view["run"]["puzzles"][-1]["link"])
    assert (tab.task, tab.solve()["change"]) == (task, None)


@pytest.mark.parametrize("files", [few_puzzles(2), {file_name(ENGLISH): None}], ids=["new", "none"])
def test_a_link_outlives_its_set(files):
    puzzles = packaged(ENGLISH)
    link = Task.of(puzzles[len(puzzles) - 1]).link()
    assert Tab(**link).solve()["change"] > 0
    view = Tab(files=files, **link).reloaded().solve()
    assert (view["solving"]["state"], view["change"]) == ("solved", None)


def test_a_link_with_no_solution_is_refused():
    with pytest.raises(CrownheadError, match="no puzzle"):
        Tab(fen=Board().fen())


def test_a_set_that_did_not_come_is_asked_for_again():
    tab = Tab(files={file_name(ENGLISH): None})
    assert tab.view["lack"] == "unavailable"
    tab.files.clear()
    assert tab.do("retry")["solving"]


def test_casual_rules_have_no_set_and_the_english_one_is_then_kept_to():
    tab, casual = Tab(), {"rules": "casual", "size": 8}
    assert tab.do("prefer", casual)["lack"] == "no_set"
    tab.do("open", {"way": "rated", "rules": "english", "size": "8"})
    assert tab.do("prefer", casual)["solving"]


def test_rules_only_met_in_a_link_are_followed_until_a_puzzle_has_been_tried():
    tab = Tab()
    tab.screen.prefer({"rules": "international", "size": 10}, is_only_met=True)
    assert tab.do("retry")["board"]["size"] == 10
    tab.miss()
    tab.screen.prefer({"rules": "english", "size": 8}, is_only_met=True)
    assert tab.do("retry")["board"]["size"] == 10


def with_reviewed_game(you):
    tab = Tab()
    keep_online_game(tab.library, "1", TRAP.copy(), Outcome(Side.WHITE, "resignation"), you)
    asyncio.run(keep_review(tab.library, Review(TRAP, nodes=30_000).finish(tab.engine())))
    tab.do("open", {"way": "mistakes"})
    return tab


def test_a_mistake_comes_back_at_growing_intervals_and_soon_after_a_miss(clock):
    tab, waits = with_reviewed_game(Side.BLACK), []
    assert (str(tab.task.mistake), tab.view["mistakes"]["due"]) == ("11-16", 1)
    for is_found in True, True, True, False, True:
        view = tab.play(tab.task.moves[0] if is_found else tab.task.mistake)
        waits.append(view["mistakes"]["days_to_next"])
        tab.do("give_away")
        clock.seconds += (waits[-1] - 1) * DAY
        assert not tab.do("next")["solving"]
        clock.seconds += DAY
        tab.do("open", {})
    assert waits == [3, 7, 15, 1, 3]


def test_any_good_move_mends_a_mistake():
    tab = Tab()
    board = Board()
    task = Task(board, (board.parse_move("11-15"),), mistake=board.parse_move("12-16"))
    tab.screen.solving = solving.Solving(task)
    assert tab.play("9-14")["solving"]["result"] == "solved"
    board = Board.from_fen("B:W21,23,25,29,30:B2,3,6,10,14")
    task = Task(board, (board.parse_move("2-7"),), mistake=board.parse_move("14-17"))
    tab.screen.solving = solving.Solving(task)
    shown = tab.play("14-18")["solving"]
    assert (shown["result"], shown["reply"][:2], shown["refutation"]) == ("failed", "23", "costly")
    assert shown["why"]["en"].startswith("14-18")


def test_the_opponents_mistakes_and_those_of_a_deleted_game_are_not_asked():
    assert with_reviewed_game(Side.WHITE).view["mistakes"]["kept"] == 0
    tab = with_reviewed_game(Side.BLACK)
    asyncio.run(LibraryScreen(tab).discard(["online-1"]))
    assert tab.do("open", {"way": "rated"})["mistakes"]["kept"] == 0


def test_two_devices_progress_is_merged_shown_in_the_library_and_erased():
    phone, laptop = Tab(way="daily"), Tab(way="rated", rules="russian")
    records = [phone.solve()["record"], laptop.miss()["record"]]

    async def shown_before_and_after_erasing():
        shelves = LibraryScreen(laptop)
        await shelves.open({"shelf": "progress"})
        await shelves.restore_backup(await backup_of(phone.library))
        before = shelves.view()["progress"]["puzzles"]
        await shelves.erase_progress()
        return before, shelves.view()["progress"]["puzzles"]

    merged = {"records": records, "streak": 1}
    assert asyncio.run(shown_before_and_after_erasing()) == (merged, None)
    assert laptop.do("give_away")["record"]["rated"] == 0


@pytest.mark.parametrize("rating", ["high", 10**9, None])
def test_a_backup_with_a_damaged_event_is_refused(rating):
    library = Library(MemoryStore())
    Log(library, "puzzle").add("try/x", {"size": 8, "rating": rating, "result": "solved"})
    with pytest.raises(CrownheadError, match="damaged"):
        asyncio.run(restore_backup(Host().library, asyncio.run(backup_of(library))))
