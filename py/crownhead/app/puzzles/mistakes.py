"""The player's own mistakes, which the library's reviews list in their summaries."""

from contextlib import suppress

from crownhead.app.puzzles.task import Task
from crownhead.app.storage.library import Library
from crownhead.app.storage.records import DAMAGE, Entry, Json
from crownhead.app.turns import sliced


class Mistakes:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.tasks: list[Task] = []
        """One for each position, the latest game's first."""
        self.is_stale = True
        self._review_ids: dict[tuple[str, int], str | None] = {}
        """By a game's id and version, as finding one means playing the game through."""

    async def refresh(self) -> bool:
        """Gather them if they are stale, and return whether they were."""
        if was_stale := self.is_stale:
            self.tasks, self.is_stale = await self._gather(), False
        return was_stale

    async def _gather(self) -> list[Task]:
        """Only a game against the computer or online says which side was the player's."""
        library = self._library
        reviews = {e.id: e.summary for e in await library.shelved("review") if _lists_any(e)}
        if not reviews:
            return []
        shapes = list(map(_shape, reviews.values()))
        games = [*await library.shelved("game"), *await library.shelved("online")]
        own = [e for e in games if e.summary.get("side") and _shape(e.summary) in shapes]
        tasks: dict[str, Task] = {}
        async for game in sliced(sorted(own, key=lambda entry: -entry.created)):
            if review := reviews.get(await self._review_id(game) or ""):
                tasks |= {task.key: task for task in _tasks(review, game.summary["side"])}
        return list(tasks.values())

    async def _review_id(self, game: Entry) -> str | None:
        from crownhead.app.library.reviews import review_ids

        version = game.id, game.modified
        if version not in self._review_ids:
            records = filter(None, await self._library.read([game.id]))
            self._review_ids[version] = next(review_ids(records), None)
        return self._review_ids[version]


def _lists_any(review: Entry) -> bool:
    return bool(review.summary.get("mistakes"))


def _shape(summary: Json) -> tuple[object, ...]:
    return summary.get("rules", "english"), summary.get("size"), summary.get("plies")


def _tasks(review: Json, side: str) -> list[Task]:
    with suppress(*DAMAGE):  # A review can always be made again.
        tasks = [Task.from_json(review | mistake) for mistake in review["mistakes"]]
        return [task for task in tasks if task.board.turn == side]
    return []
