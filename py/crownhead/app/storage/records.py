"""What the library holds, and how two versions of one thing are told apart.

A *run* is one holder's unbroken series of edits to a record. A revision counts the edits of every
run that led to it, so it covers all its ancestors, whichever tab or device made them. Versions of
which neither covers the other are all kept, as one *family*.
"""

from __future__ import annotations

import json
import os
import time
from collections.abc import Collection
from typing import Any, BinaryIO, Literal, NamedTuple

from crownhead.notation.versions import Format

Json = dict[str, Any]
Revision = dict[str, int]
ProgressKind = Literal["progress", "puzzle", "lesson", "matched"]
Kind = Literal["game", "online", "study", "collection", "review", ProgressKind]
Place = Literal["shelf", "bin", "erased"]
"""An erased record keeps only its revision, so that no late copy can bring it back."""

ENTRIES = Format()
"""The format of an `Entry`. Content states its own version."""

DAMAGE = ValueError, LookupError, TypeError, AttributeError
"""What reading a record or a saved state raises, if its JSON is not of the shape expected."""

LAST_MILLISECOND = 253_402_300_799_999  # of the year 9999
FACT = "fact"
"""The run of a record that any tab may make: being of one run, its versions never fork."""
FORK = "!"
"""Joins a family's id and a run, to name a further version. It sorts before all else in an id."""


class Entry(NamedTuple):
    """A record without its content: all that a list needs. Times are milliseconds since 1970."""

    id: str
    kind: Kind
    revision: Revision
    created: int
    modified: int
    summary: Json
    name: str = ""
    folder: str = ""
    place: Place = "shelf"

    def as_json(self) -> Json:
        return {"version": ENTRIES.version, **self._asdict()}

    @staticmethod
    def from_json(stored: Json) -> Entry:
        return Entry(**ENTRIES.upgraded(stored, stored.pop("version")))

    @property
    def family(self) -> str:
        return family_of(self.id)

    @property
    def run(self) -> str:
        """The run of the latest edit."""
        return next(reversed(self.revision))

    def covers(self, other: Entry) -> bool:
        """Whether this is the other version, or was made from it."""
        return all(self.revision.get(run, 0) >= edits for run, edits in other.revision.items())


class Record(NamedTuple):
    entry: Entry
    text: str
    """The content, as JSON."""
    file: BinaryIO | None = None
    """A collection's file, which never changes."""

    @staticmethod
    def new(kind: Kind, id: str | None = None, created: int | None = None) -> Record:
        """Return a record that has yet to be edited."""
        time = now() if created is None else created
        return Record(Entry(id or new_id(), kind, {}, time, time, {}), "null")

    @staticmethod
    def fact(kind: Kind, id: str, content: Any, summary: Json, time: int | None = None) -> Record:
        """Return a record that any tab may make, any number of times, and that is kept once."""
        entry = Record.new(kind, id, time).entry._replace(revision={FACT: 1}, summary=summary)
        return Record(entry, json.dumps(content))

    @staticmethod
    def from_line(line: str | bytes) -> Record:
        entry, text = json.loads(line)
        return Record(Entry.from_json(entry), text)

    def line(self) -> str:
        """Return all but the file, for the journal or a backup."""
        return json.dumps([self.entry.as_json(), self.text])

    @property
    def content(self) -> Any:
        return json.loads(self.text)

    def edited(self, run: str, text: str | None = None, **changes: Any) -> Record:
        """Return the next version, with other content or other fields of its entry."""
        revision = self.entry.revision | {run: self.entry.revision.get(run, 0) + 1}
        entry = self.entry._replace(revision=revision, modified=now(), **changes)
        return self._replace(entry=entry, text=text or self.text)

    def erased(self, run: str) -> Record:
        blank = self.edited(run, "null", summary={}, name="", folder="", place="erased")
        return blank._replace(file=None)


def placed(entry: Entry, family: Collection[Entry]) -> Entry | None:
    """Return a version under the id that it takes in its family, or None if that has it all."""
    if any(member.covers(entry) for member in family):
        return None
    if ancestor := next(filter(entry.covers, family), None):
        return entry._replace(id=ancestor.id)
    id, taken = entry.id, {member.id for member in family}
    while id in taken:
        id += FORK + entry.run
    return entry._replace(id=id)


def reconciled(record: Record, family: Collection[Record]) -> Record | None:
    """Return what to store when a version meets its family, or None if that has it all."""
    if not (entry := placed(record.entry, [member.entry for member in family])):
        return None
    twin = next((member for member in family if member.text == record.text), None)
    if not twin or any(member.entry.id == entry.id for member in family):
        return record._replace(entry=entry)
    # The same content was reached twice, so one record serves for both.
    ours, theirs = entry.revision, twin.entry.revision
    both = {run: max(ours.get(run, 0), theirs.get(run, 0)) for run in theirs | ours}
    earlier, later = sorted([twin.entry, entry], key=lambda each: each.modified)
    name, folder = later.name or earlier.name, later.folder or earlier.folder
    joined = later._replace(id=twin.entry.id, revision=both, name=name, folder=folder)
    return record._replace(entry=joined)


def family_of(id: str) -> str:
    return id.partition(FORK)[0]


def new_id() -> str:
    return os.urandom(6).hex()


def now() -> int:
    return time.time_ns() // 1_000_000
