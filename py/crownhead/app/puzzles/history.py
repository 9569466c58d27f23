"""The puzzles' events in the library, and all that follows from them."""

from __future__ import annotations

import time
from collections import defaultdict
from typing import Any, NamedTuple
from zlib import crc32

from crownhead.app.puzzles.rating import Rating
from crownhead.app.puzzles.task import Task
from crownhead.app.puzzles.views import Result
from crownhead.app.storage.contents import rules_of, rules_summary
from crownhead.app.storage.library import Library
from crownhead.app.storage.progress import Events, Log
from crownhead.app.storage.records import Json, now
from crownhead.app.views import PuzzleRecord
from crownhead.rules.ruleset import RULE_SETS, Rules

SECONDS_A_DAY = 86_400
HIGHEST_RATING, HIGHEST_COUNT = 5000, 10**7


def today() -> int:
    """Count the days from 1970 to the date on the player's own calendar."""
    seconds = now() // 1000
    return (seconds + time.localtime(seconds).tm_gmtoff) // SECONDS_A_DAY


class Try(NamedTuple):
    result: Result
    change: int
    """Of the solver's rating."""


class Recall(NamedTuple):
    successes: int = 0
    """In a row."""
    due: int = 0

    def after(self, day: int, is_solved: bool) -> Recall:
        """A mistake comes back in a day if it is missed, and else in 3, 7, 15, 31 and so on."""
        successes = self.successes + 1 if is_solved else 0
        return Recall(successes, day + 2 ** (successes + 1) - 1)


class Standing:
    """Under one rule set."""

    def __init__(self) -> None:
        self.rating = Rating()
        self.solved = self.rated = self.in_a_row = self.best_run = 0

    def rate(self, difficulty: int, is_solved: bool) -> int:
        before, self.rating = self.rating, self.rating.after(difficulty, is_solved)
        self.rated += 1
        self.solved += is_solved
        self.in_a_row = self.in_a_row + 1 if is_solved else 0
        return round(self.rating.points) - round(before.points)


class History:
    """It raises for a damaged event, which keeps a backup that has one out of the library."""

    def __init__(self, events: Events) -> None:
        self.tries: dict[str, Try] = {}
        """The first try at each puzzle, by its key."""
        self._recalls: defaultdict[str, Recall] = defaultdict(Recall)
        self.standings: dict[Rules, Standing] = {rules: Standing() for rules in RULE_SETS}
        self.days: set[int] = set()
        """Those on which a daily puzzle was solved."""
        for key, event in events.items():
            self.take(key, event)

    def streak(self) -> int:
        """Count the days in a row. Today's puzzle may be yet to come."""
        return self.latest_streak() if self.days & {today(), today() - 1} else 0

    def latest_streak(self) -> int:
        """Count the days of the last streak, though it may have ended."""
        this_day = today()
        last = day = max((day for day in self.days if day <= this_day), default=this_day)
        while day in self.days:
            day -= 1
        return last - day

    def due(self, mistake: Task) -> int:
        """Return the day on which it is next to be asked."""
        return self._recalls[_digest(mistake)].due

    def record(self, rules: Rules) -> PuzzleRecord:
        standing = self.standings[rules]
        return {
            "rules": rules.name,
            "size": rules.size,
            "rating": round(standing.rating.points),
            "rated": standing.rated,
            "solved": standing.solved,
            "in_a_row": standing.in_a_row,
            "best_run": standing.best_run,
        }

    def records(self) -> list[PuzzleRecord]:
        return [each for each in map(self.record, RULE_SETS) if each["rated"] or each["best_run"]]

    def take(self, name: str, event: Json) -> None:
        kind, _, key = name.partition("/")
        match kind:
            case "try":
                result, change = event["result"], 0
                if result in ("solved", "failed"):
                    difficulty = _whole(event["rating"], HIGHEST_RATING)
                    change = self.standings[rules_of(event)].rate(difficulty, result == "solved")
                self.tries[key] = Try(result, change)
            case "daily":
                self.days.add(_whole(event["day"]))
            case "run":
                standing = self.standings[rules_of(event)]
                standing.best_run = max(standing.best_run, _whole(event["score"]))
            case "recall":
                position, day = key.rpartition("/")[0], _whole(event["day"])
                is_solved = event["result"] == "solved"
                self._recalls[position] = self._recalls[position].after(day, is_solved)


class PuzzleLog:
    """Writes the events, and keeps their `history` up to date."""

    def __init__(self, library: Library) -> None:
        self._log = Log(library, "puzzle")
        self.history = History({})

    async def catch_up(self) -> bool:
        if has_changed := await self._log.catch_up():
            self.history = History(self._log.events)
        return has_changed

    def note_try(self, task: Task, result: Result) -> None:
        event = {**rules_summary(task.board.rules), "rating": task.rating, "result": result}
        self._add(f"try/{task.key}", event)

    def note_daily(self, day: int) -> None:
        self._add(f"daily/{day}", {"day": day})

    def note_run(self, rules: Rules, score: int) -> None:
        if score > self.history.standings[rules].best_run:
            event = {**rules_summary(rules), "score": score}
            self._add(f"run/{rules.name}{rules.size}/{score}", event)

    def note_recall(self, task: Task, result: Result) -> None:
        """Only a day's first try at a mistake shows whether it was remembered."""
        day = today()
        self._add(f"recall/{_digest(task)}/{day}", {"day": day, "result": result})

    def _add(self, key: str, event: Json) -> None:
        if key not in self._log.events:
            self._log.add(key, event)
            self.history.take(key, event)


def _digest(mistake: Task) -> str:
    """An id outlasts its record, so it must not spell out a position from the player's game."""
    return f"{crc32(mistake.key.encode()):08x}"


def _whole(number: Any, most: int = HIGHEST_COUNT) -> int:
    if not (isinstance(number, int) and abs(number) <= most):
        raise ValueError(number)
    return number
