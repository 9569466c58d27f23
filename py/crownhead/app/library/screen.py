"""The intents of the Library tab."""

import time
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any, BinaryIO

from crownhead.app.host import Host
from crownhead.app.library.shelf import KINDS, Shelf
from crownhead.app.library.views import (
    Destination,
    LibraryView,
    Restored,
    Wording,
    progress_view,
    row_view,
)
from crownhead.app.play import records as played
from crownhead.app.screen import Screen, intent
from crownhead.app.storage.contents import RulesSummary, rules_summary
from crownhead.app.storage.progress import erase_progress
from crownhead.app.storage.records import Entry, Json, Record, new_id
from crownhead.app.turns import with_progress
from crownhead.app.views import Link
from crownhead.errors import CrownheadError
from crownhead.notation.link import link_params
from crownhead.notation.plain import game_from_plain
from crownhead.rules.ruleset import Rules

PAGE = 30
MAX_LABEL = 200


class LibraryScreen(Screen):
    """An intent takes the ids that the player saw, or None for those selected."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.library = host.library
        self.is_stale = self.is_counting = False
        self.job: float | None = None
        self._turn_to("games")

    def _turn_to(self, name: str) -> None:
        self.shelf = Shelf(self.library, next((each for each in KINDS if each == name), "games"))
        self.query, self.shown = "", PAGE
        self.folder: str | None = None
        self.rules: Rules | None = None
        self.found: list[Entry] = []
        self.selected: set[str] = set()

    def save(self) -> Json:
        return {"shelf": self.shelf.name}

    def restore(self, saved: Json) -> None:
        self._turn_to(saved["shelf"])

    async def open(self, params: Link) -> None:
        if params.get("shelf", self.shelf.name) != self.shelf.name:
            self._turn_to(params["shelf"])
        if self.shelf.name == "games" and not self.shelf.entries:
            await self._show_newest()
        await self._load()

    async def _show_newest(self) -> None:
        """Thousands of games take a moment to list, so the first page goes ahead of the rest."""
        await self.shelf.load(newest=PAGE)
        if len(self.shelf.entries) > PAGE // 2:
            self.found, self.is_counting = self.shelf.entries, True
            self.redraw()
            self.is_counting = False

    async def catch_up(self) -> bool:
        self.is_stale = True
        return True

    async def think(self) -> None:
        if self.is_stale:
            await self._load()
            self.redraw()

    def view(self) -> LibraryView:
        shelf, is_progress = self.shelf, self.shelf.name == "progress"
        listed = [] if is_progress else self.found[: self.shown]
        return {
            "address": {"shelf": shelf.name},
            "shelf": shelf.name,
            "query": self.query,
            "folder": self.folder,
            "folders": shelf.folders(),
            "rules": rules_summary(self.rules) if self.rules else None,
            "rule_sets": list(map(rules_summary, shelf.rule_sets)),
            "rows": [row_view(e, e.id in self.selected, e.id in shelf.copies) for e in listed],
            "total": len(shelf.entries),
            "found": len(self.found),
            "is_counting": self.is_counting,
            "selected": len(self.selected),
            "progress": progress_view(shelf.entries) if is_progress else None,
            "job": self.job,
            "is_blocked": self.library.is_blocked,
        }

    @intent
    async def search(
        self, query: str, folder: str | None, wording: Wording, rules: RulesSummary | None = None
    ) -> None:
        self.rules = Rules.of(**rules) if rules else None
        self.query, self.folder, self.shown = query, folder, PAGE
        self.shelf.wording = wording
        await self._find()

    @intent(interrupts=False)
    def show_more(self) -> None:
        self.shown += PAGE

    @intent(interrupts=False)
    def select(self, id: str | None, selected: bool) -> None:
        """With no id, select all that the search has found, or nothing."""
        ids = {entry.id for entry in self.found if id in (None, entry.id)}
        self.selected = self.selected | ids if selected else self.selected - ids

    @intent(interrupts=False)
    async def destination(self, id: str) -> Destination:
        """A finished game opens in the review, which leaves a game in progress on the board."""
        [record] = await self.library.read([id])
        if not record or record.entry.place != "shelf":
            raise CrownheadError("no_such_record", "that is no longer in the library")
        match record.entry.kind:
            case "study":
                return {"screen": "analyse", "params": {"study": id}}
            case "collection":
                return {"screen": "collection", "params": {"collection": id}}
            case "online":
                link = link_params(game_from_plain(record.content))
                return {"screen": "review", "params": link | {"side": record.entry.summary["side"]}}
        sitting = played.read_record(record.content)
        if sitting.outcome:
            return {"screen": "review", "params": played.link(sitting)}
        return {"screen": "play", "params": {"game": id}}

    @intent
    async def label(self, ids: list[str] | None, folder: str, name: str | None = None) -> None:
        labels = {"folder": folder} | ({} if name is None else {"name": name})
        await self._edit(ids, **{key: " ".join(labels[key].split())[:MAX_LABEL] for key in labels})

    @intent
    async def discard(self, ids: list[str] | None) -> list[str]:
        """Put records in the bin, and return their ids, for an undo."""
        return await self._edit(ids, place="bin")

    @intent
    async def bring_back(self, ids: list[str] | None) -> None:
        await self._edit(ids, place="shelf")

    @intent
    async def erase(self, ids: list[str] | None) -> None:
        run, binned = new_id(), [r for r in await self._read(ids) if r.entry.place == "bin"]
        await self._put([record.erased(run) for record in binned])
        if await self.library.shelved("review"):
            from crownhead.app.library.reviews import erase_reviews

            # Reading a large collection's games takes seconds.
            self.host.start_chore(partial(erase_reviews, self.library, binned))

    @intent
    async def erase_progress(self) -> None:
        await erase_progress(self.library)
        await self._load()

    @intent
    def export(self, ids: list[str] | None) -> None:
        """Offer records as one PDN file, the oldest first."""
        from crownhead.app.library.export import write_pdn

        wanted = self.selected if ids is None else set(ids)
        entries = [e for e in reversed(self.shelf.entries) if e.id in wanted]
        readable = [entry for entry in entries if row_view(entry)["is_readable"]]
        if not readable:
            raise CrownheadError("nothing_to_export", "none of these can be written as PDN")
        name = entries[0].name.removesuffix(".pdn") if len(entries) == 1 else ""
        self._offer(f"{name or 'crownhead'}.pdn", partial(write_pdn, self.library, readable))

    @intent
    def back_up(self, settings: Json) -> None:
        from crownhead.app.library.backup import write_backup

        name = time.strftime("backup-%Y-%m-%d.crownhead")
        self._offer(name, partial(write_backup, self.library, settings))

    @intent
    async def restore_backup(self, file: BinaryIO) -> Restored:
        from crownhead.app.library.backup import restore_backup

        try:
            return await restore_backup(self.library, file)
        finally:
            await self._load()

    def _offer(self, name: str, write: Callable[[BinaryIO], AsyncIterator[float]]) -> None:
        """Write a file in the background, so that the player may go on meanwhile."""

        async def run() -> None:
            file = self.host.new_file()
            try:
                async for share in with_progress(write(file), self.redraw):
                    self.job = share
                self.host.offer_file(name, file)
            finally:
                self.job = None
                self.redraw()

        if self.job is not None:
            raise CrownheadError("still_writing", "another file is still being written")
        self.job = 0
        self.host.start_chore(run)

    async def _read(self, ids: list[str] | None) -> list[Record]:
        records = await self.library.read(list(self.selected) if ids is None else ids)
        return [record for record in records if record and record.entry.place != "erased"]

    async def _edit(self, ids: list[str] | None, **changes: Any) -> list[str]:
        run, records = new_id(), await self._read(ids)
        await self._put([record.edited(run, **changes) for record in records])
        return [record.entry.id for record in records]

    async def _put(self, records: list[Record]) -> None:
        await self.library.put(records)
        self.selected -= {record.entry.id for record in records}
        await self._load()

    async def _load(self) -> None:
        await self.shelf.load()
        if self.folder not in self.shelf.folders():
            self.folder = None
        if self.rules not in self.shelf.rule_sets:
            self.rules = None
        await self._find()
        self.is_stale = False

    async def _find(self) -> None:
        self.found = await self.shelf.find(self.query, self.folder, self.rules)
        self.selected &= {entry.id for entry in self.found}
