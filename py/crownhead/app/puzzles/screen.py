"""The intents of the Puzzles tab."""

import asyncio
from typing import get_args

from crownhead.app.host import Host
from crownhead.app.puzzles.choosing import daily_puzzle, keys, next_puzzle, theme_rows
from crownhead.app.puzzles.history import PuzzleLog, today
from crownhead.app.puzzles.mistakes import Mistakes
from crownhead.app.puzzles.run import Run
from crownhead.app.puzzles.solving import Solving
from crownhead.app.puzzles.task import Task, game_of
from crownhead.app.puzzles.views import Lack, MistakesView, PuzzlesView, ThemeRow, Way
from crownhead.app.screen import Screen, intent
from crownhead.app.storage.contents import RulesSummary, rules_of, rules_summary
from crownhead.app.storage.records import Json
from crownhead.app.views import Link, rules_view
from crownhead.coach.puzzles import THEMES, PuzzleSet, file_name, has_puzzles
from crownhead.notation.link import link_params, linked_rules, rules_params
from crownhead.rules.ruleset import Rules

CLOCK_SECONDS = 0.25
FIRST_THEME, FIRST_PUZZLES = "two_for_one", 3
"""A newcomer begins with the plainest shot, as a low rating may also mean few moves to guess."""

Place = tuple[Way, Rules, str | None, Task | None]
"""A way, with its rules, its theme and its linked puzzle."""


class PuzzlesScreen(Screen):
    rereads_own_writes = False
    """The log knows them, and reading a long one after each puzzle would hold up the next."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.log = PuzzleLog(host.library)
        self.mistakes = Mistakes(host.library)
        self.rules = self.preferred = Rules.of()
        self.way: Way = "rated"
        self.theme: str | None = None
        self.day = today()
        self.solving: Solving | None = None
        self.linked: Task | None = None
        self.run: Run | None = None
        self._set: PuzzleSet | None = None
        self._is_unavailable = False
        self._repeated: set[str] = set()
        """The puzzles shown again in this visit, once all have been tried."""
        self._set_aside: dict[Place, Solving] = {}
        """By place, those left after a miss or a hint, which would never be dealt again."""

    def save(self) -> Json:
        return {
            "rules": rules_summary(self.rules),
            "preferred": rules_summary(self.preferred),
            "way": self.way,
            "theme": self.theme,
            "day": self.day,
            "solving": self.solving and self.solving.as_json(),
            "linked": self.linked and self.linked.as_json(),
            "run": self.run and self.run.as_json(),
        }

    def restore(self, saved: Json) -> None:
        self.preferred = rules_of(saved["preferred"])
        linked = saved["linked"] and Task.from_json(saved["linked"])
        self._turn_to(saved["way"], rules_of(saved["rules"]), saved["theme"], linked)
        self.day = saved["day"]
        self.solving = saved["solving"] and Solving.from_json(saved["solving"])
        self.run = saved["run"] and Run.from_json(saved["run"])

    def open(self, params: Link) -> None:
        """With no way named, go on where the player left off."""
        self.mistakes.is_stale, self._is_unavailable = True, False
        rules = linked_rules(params) if {"rules", "size"} & params.keys() else self.rules
        if {"game", "fen"} & params.keys():
            task = Task.from_link(params)
            self._turn_to("link", task.board.rules, linked=task)
        elif "way" in params:
            self._turn_to(params["way"], rules, params.get("theme"))
        else:
            self._turn_to(self.way, rules, self.theme)
        self.wake()

    @intent
    def wake(self) -> None:
        """Bring today's puzzle, as a phone may keep the page open overnight."""
        if self.way == "daily" and self.day != today():
            self.day, self.solving = today(), None
            self._set_aside = {at: own for at, own in self._set_aside.items() if at[0] != "daily"}

    def _turn_to(
        self, name: str, rules: Rules, theme: str | None = None, linked: Task | None = None
    ) -> None:
        ways = [each for each in get_args(Way) if linked or each != "link"]
        way: Way = next((each for each in ways if each == name), "rated")
        if way == "run" and self.run and self.run.is_on():
            rules = self.run.rules
        place = way, rules, theme if way == "themes" and theme in THEMES else None, linked
        before = self.way, self.rules, self.theme, self.linked
        if place != before:
            if self.solving and self.solving.result and not self.solving.is_over:
                self._set_aside[before] = self.solving
            self.way, self.rules, self.theme, self.linked = place
            self.solving, self._is_unavailable = self._set_aside.pop(place, None), False

    async def catch_up(self) -> bool:
        return await self.log.catch_up()

    async def think(self) -> None:
        if self.way == "mistakes" and await self.mistakes.refresh():
            self.redraw()
        if self.way != "mistakes" and has_puzzles(self.rules) and not self.solving:
            await self._fetch_set()
        if self._live_run():
            await self._keep_running()
        elif self.solving or self._begin():
            await self._respond()
        if await self.mistakes.refresh():
            self.redraw()

    async def _fetch_set(self) -> None:
        if not self._puzzles():
            file = await self.host.fetch(file_name(self.rules))
            self._set = PuzzleSet(file, self.rules) if file else None
            self._is_unavailable = not file
            self.redraw()

    async def _respond(self) -> None:
        assert self.solving
        await self.solving.answer(self.host)
        self._note()
        self.redraw()
        await self.solving.play_on(self.redraw)

    async def _keep_running(self) -> None:
        while (run := self._live_run()) and (puzzles := self._puzzles()):
            await run.go_on(puzzles, self.log.history.tries, self.redraw)
            await asyncio.sleep(CLOCK_SECONDS)
        self.redraw()

    def _begin(self) -> bool:
        if task := self._next_task():
            self.solving = Solving(task)
            self.solving.is_repeat = task.key in self.log.history.tries
        return bool(task)

    def _next_task(self) -> Task | None:
        puzzles = self._puzzles()
        if self.linked:
            return self.linked.as_in(puzzles) if puzzles else self.linked
        if self.way == "mistakes":
            return next(iter(self._due()), None)
        if puzzles and self.way == "daily":
            return daily_puzzle(puzzles, self.day)
        if puzzles and (self.way == "rated" or self.theme):
            return self._next_rated(puzzles)
        return None

    def _next_rated(self, puzzles: PuzzleSet) -> Task | None:
        history = self.log.history
        standing = history.standings[self.rules]
        rating = standing.rating.points
        is_new = not self.theme and standing.rated < FIRST_PUZZLES
        if is_new and (task := next_puzzle(puzzles, rating, FIRST_THEME, history.tries)):
            return task
        if task := next_puzzle(puzzles, rating, self.theme, history.tries):
            return task
        if self._repeated.issuperset(keys(puzzles, self.theme).values()):
            self._repeated.clear()
        if task := next_puzzle(puzzles, rating, self.theme, self._repeated):
            self._repeated.add(task.key)
        return task

    def _note(self) -> None:
        """Put what a try has come to in the library, as soon as it is known."""
        solving = self.solving
        if not solving or not solving.result or solving.is_noted:
            return
        solving.is_noted = True
        if solving.task.mistake:
            self.log.note_recall(solving.task, solving.result)
        elif solving.task.rating is not None:
            solving.is_repeat = solving.task.key in self.log.history.tries
            self.log.note_try(solving.task, solving.result)

    @intent
    def move(self, move: str, fen: str) -> None:
        if run := self._live_run():
            if task := run.play(move, fen):
                self.log.note_try(task, "in_run")
                self.log.note_run(run.rules, run.score)
        elif self.solving and not self.solving.is_over:
            self.solving.play(move, fen)
            self._note()
            if self.way == "daily" and self.solving.is_over:
                self.log.note_daily(self.day)

    @intent(interrupts=False)
    def hint(self) -> None:
        if self.solving:
            self.solving.hint()
            self._note()

    @intent
    def give_away(self) -> None:
        if self.solving:
            self.solving.give_away()
            self._note()

    @intent
    def retry(self) -> None:
        """Take back a wrong move or a shown solution, or ask again for a set that did not come."""
        self._is_unavailable = False
        if self.solving:
            self.solving.retry()

    @intent(interrupts=False)
    def show(self, ply: int) -> None:
        if self.solving:
            self.solving.show(ply)

    @intent
    def next(self) -> None:
        if self.solving and self.solving.is_over:
            self.solving = None
            if self.way in ("daily", "link"):
                self._turn_to("rated", self.rules)
            self._begin()

    @intent
    def prefer(
        self, rules: RulesSummary, is_chosen_here: bool = False, is_only_met: bool = False
    ) -> None:
        """Follow the rules last chosen on any screen, once for each choice.

        Those only met, as in a link, are for a player who has tried no puzzle yet.
        """
        if is_only_met and (self.log.history.tries or self.run):
            return
        preferred = Rules.of(**rules)
        if is_chosen_here or preferred != self.preferred:
            self.preferred = preferred
            self._turn_to(self.way, preferred, self.theme)

    @intent
    def start_run(self) -> None:
        if self.way == "run" and not self._live_run() and (puzzles := self._puzzles()):
            history = self.log.history
            self.run = Run(self.rules, history.standings[self.rules].best_run)
            self.run.deal(puzzles, history.tries)

    @intent
    def stop_run(self) -> None:
        if self.run:
            self.run.stop()

    @intent(interrupts=False)
    def links(self) -> dict[str, Link] | None:
        """Return the puzzle's own address, and that of its moves for the calculator."""
        if not self.solving:
            return None
        game = game_of(self.solving.task.board, self.solving.moves())
        game.node = game.root
        return {"puzzle": self.solving.task.link(), "moves": link_params(game)}

    def view(self) -> PuzzlesView:
        history, live = self.log.history, self._live_run()
        solving = live.solving if live else self.solving
        run = self.run if self.way == "run" and self.run and self.run.rules == self.rules else None
        view: PuzzlesView = {
            "address": self._address(),
            "way": self.way,
            "theme": self.theme,
            "rules": rules_view(self.rules),
            "lack": None if solving else self._lack(),
            "solving": solving.view() if solving else None,
            "change": self._change(),
            "record": history.record(self.rules),
            "streak": history.streak(),
            "ended_streak": 0 if history.streak() else history.latest_streak(),
            "is_daily_solved": self.day in history.days,
            "is_daily_waiting": has_puzzles(self.rules) and today() not in history.days,
            "run": run.view() if run else None,
            "themes": self._themes(),
            "mistakes": self._mistakes_view(),
        }
        if solving:
            view["board"] = solving.board_view()
        return view

    def _address(self) -> Link:
        if self.linked:
            return self.linked.link()
        theme = {"theme": self.theme} if self.theme else {}
        return {"way": self.way, **theme, **rules_params(self.rules)}

    def _puzzles(self) -> PuzzleSet | None:
        return self._set if self._set and self._set.rules == self.rules else None

    def _live_run(self) -> Run | None:
        return self.run if self.way == "run" and self.run and self.run.is_on() else None

    def _lack(self) -> Lack | None:
        if self.way == "mistakes":
            return "loading" if self.mistakes.is_stale or self._due() else None
        if not (self.linked or has_puzzles(self.rules)):
            return "no_set"
        if self._is_unavailable and not self.linked:
            return "unavailable"
        is_listing = self.way == "run" or (self.way == "themes" and not self.theme)
        has_none = self.theme and (puzzles := self._puzzles()) and not keys(puzzles, self.theme)
        return None if self._puzzles() and (is_listing or has_none) else "loading"

    def _change(self) -> int | None:
        """Another tab may have been first with another result, and then this try is not rated."""
        solving = self.solving
        if not solving or solving.is_repeat or solving.result not in ("solved", "failed"):
            return None
        first = self.log.history.tries.get(solving.task.key)
        is_rated = solving.task.rating is not None and first and first.result == solving.result
        return first.change if first and is_rated else None

    def _themes(self) -> list[ThemeRow]:
        puzzles = self._puzzles()
        if self.way != "themes" or self.solving or not puzzles:
            return []
        tries = self.log.history.tries
        return theme_rows(puzzles, {key for key in tries if tries[key].result == "solved"})

    def _due(self) -> list[Task]:
        history, day = self.log.history, today()
        return [task for task in self.mistakes.tasks if history.due(task) <= day]

    def _mistakes_view(self) -> MistakesView:
        shown = [self.solving.task] if self.solving else self.mistakes.tasks
        first = min(map(self.log.history.due, shown), default=0)
        return {
            "kept": len(self.mistakes.tasks),
            "due": len(self._due()),
            "days_to_next": max(0, first - today()),
        }
