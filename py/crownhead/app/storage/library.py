"""The library as one tab sees it: what is stored, and over that what the tab has yet to store."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

from crownhead.app.storage.records import Entry, Kind, Record, family_of, placed, reconciled
from crownhead.app.storage.store import StorageError, Store, Write
from crownhead.errors import CrownheadError
from crownhead.notation.versions import NewerFormatError


def unreadable_storage() -> CrownheadError:
    return CrownheadError("storage_unreadable", "the browser could not read all of the library")


class Library:
    """`on_unsaved` hears of each record that begins to wait for `flush`, and each that stops."""

    def __init__(
        self, store: Store, on_unsaved: Callable[[Record, bool], None] = lambda *_: None
    ) -> None:
        self._store, self._on_unsaved = store, on_unsaved
        self._unsaved: dict[str, list[Record]] = {}
        """By family."""
        self.is_blocked = False
        """Whether the last listing could not read the store, and so had only what is unsaved."""

    @property
    def unsaved(self) -> list[Record]:
        return [record for versions in self._unsaved.values() for record in versions]

    async def entries(self, kind: Kind, newest: int | None = None) -> list[Entry]:
        """Return all of a kind or its `newest`, in no order, those binned and erased included."""
        unsaved = [record.entry for record in self.unsaved if record.entry.kind == kind]
        try:
            stored, self.is_blocked = await self._store.entries(kind, newest), False
        except StorageError:
            stored, self.is_blocked = [], True
        if not unsaved:
            return stored
        families: defaultdict[str, dict[str, Entry]] = defaultdict(dict)
        for entry in stored:
            families[entry.family][entry.id] = entry
        for entry in unsaved:
            if new := placed(entry, families[entry.family].values()):
                families[new.family][new.id] = new
        return [entry for family in families.values() for entry in family.values()]

    async def shelved(self, kind: Kind) -> list[Entry]:
        """Return those of a kind that are neither binned nor erased."""
        return [entry for entry in await self.entries(kind) if entry.place == "shelf"]

    async def read(self, ids: Sequence[str]) -> list[Record | None]:
        found = await self.versions(ids)
        return [found.get(id) for id in ids]

    async def read_listed(self, entries: Sequence[Entry]) -> list[Record]:
        """Return each of these that has not been erased since, or raise: a copy must be whole."""
        records = await self.read([entry.id for entry in entries])
        if None in records:
            raise unreadable_storage()
        return [record for record in records if record and record.entry.place != "erased"]

    async def versions(self, ids: Sequence[str]) -> dict[str, Record]:
        """Return these records and the rest of their families, by id."""
        families = list(set(map(family_of, ids)))
        unsaved = [list(self._unsaved.get(family, ())) for family in families]
        stored: list[list[Record]] = [[] for _ in families]
        with suppress(StorageError):
            stored = await self._store.read(families)
        found: dict[str, Record] = {}
        for members, waiting in zip(stored, unsaved, strict=True):
            family = {member.entry.id: member for member in members}
            for record in waiting:
                if new := reconciled(record, family.values()):
                    family[new.entry.id] = new
            found |= family
        return found

    def keep(self, record: Record) -> None:
        """Take a record at once. It is stored as soon as it can be."""
        versions = self._unsaved.setdefault(record.entry.family, [])
        if any(version.entry.covers(record.entry) for version in versions):
            return
        outdated = [version for version in versions if record.entry.covers(version.entry)]
        versions.append(record)
        self._on_unsaved(record, True)
        self._settle(outdated)

    async def put(self, records: Sequence[Record]) -> bool:
        """Store many records now, or else keep them, and return whether they were stored."""
        try:
            await self.merge(records)
        except StorageError:
            for record in records:
                self.keep(record)
            return False
        return True

    async def flush(self) -> bool:
        """Store what is unsaved, and return whether all of it could be."""
        unsaved, all_stored = self.unsaved, True
        # Erasing makes room, and a file that does not fit must not hold up a move.
        erased = [record for record in unsaved if record.entry.place == "erased"]
        small = [record for record in unsaved if record.entry.place != "erased" and not record.file]
        for batch in erased, small, *([record] for record in unsaved if record.file):
            try:
                await self.merge(batch)
            except (StorageError, NewerFormatError):
                all_stored = False
            else:
                self._settle(batch)
        return all_stored

    def _settle(self, records: Sequence[Record]) -> None:
        for record in records:
            versions = self._unsaved.get(record.entry.family, [])
            if record in versions:
                versions.remove(record)
                if not versions:
                    del self._unsaved[record.entry.family]
                self._on_unsaved(record, False)

    async def merge(self, records: Sequence[Record], revive: bool = False) -> None:
        """Store records now, or raise. With `revive`, those that have been erased come back."""
        # Each round takes one version from each family, and starts over if another tab wrote.
        while records:
            batch = {record.entry.family: record for record in records}
            writes = []
            for family, members in zip(batch, await self._store.read(list(batch)), strict=True):
                rivals = [each for each in members if not (revive and each.entry.place == "erased")]
                if new := reconciled(batch[family], rivals):
                    writes.append(Write(new, [member.entry.revision for member in members]))
            if not writes or await self._store.write(writes):
                records = [each for each in records if each is not batch[each.entry.family]]
