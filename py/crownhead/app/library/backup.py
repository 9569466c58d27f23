"""The whole library as one file, and its way back in.

A backup is a zip. `crownhead.json` gives its version and the settings, `records.jsonl` has a line
for each record, and `files/N` is the file of the collection on line N, counted from 0.
"""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterator
from functools import partial
from typing import BinaryIO, cast, get_args
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from crownhead.app.library.shelf import SEARCHED, terms_of
from crownhead.app.library.views import Restored, progress_view, row_view
from crownhead.app.storage.library import Library, unreadable_storage
from crownhead.app.storage.loan import lent
from crownhead.app.storage.records import (
    DAMAGE,
    LAST_MILLISECOND,
    Entry,
    Json,
    Kind,
    Record,
    new_id,
)
from crownhead.app.storage.store import StorageError
from crownhead.app.turns import sliced
from crownhead.errors import CrownheadError
from crownhead.notation.versions import Format, NewerFormatError

BACKUPS = Format()
MANIFEST, RECORDS = "crownhead.json", "records.jsonl"
MAX_RECORD_MEGABYTES, MAX_MEGABYTES = 100, 2000
"""Unpacked: the records alone, and all of it."""
RECORDS_AT_A_TIME = 200
BLOCK = 1 << 20
ZIP_DAMAGE = BadZipFile, zlib.error, EOFError, RuntimeError
PART_OF: dict[Kind, str] = {
    "game": "games",
    "online": "games",
    "study": "studies",
    "collection": "collections",
    "review": "reviews",
}


class TooLargeError(CrownheadError):
    """A backup that a tab has no room to restore."""


async def write_backup(library: Library, settings: Json, file: BinaryIO) -> AsyncIterator[float]:
    """Write everything, the bin included, yielding the share done."""
    entries = await _entries(library)
    files: list[BinaryIO | None] = []
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        archive.writestr(MANIFEST, json.dumps({"version": BACKUPS.version, "settings": settings}))
        with archive.open(RECORDS, "w") as lines:
            for first in range(0, len(entries), RECORDS_AT_A_TIME):
                for record in await library.read_listed(entries[first : first + RECORDS_AT_A_TIME]):
                    lines.write(f"{record.line()}\n".encode())
                    files.append(record.file)
                yield first / len(entries)
        for number, source in enumerate(files):
            if source:
                with archive.open(f"files/{number}", "w") as copy:
                    async for block in sliced(iter(partial(lent(source).read, BLOCK), b"")):
                        copy.write(block)
                        yield 1
        _check_size(archive)  # One that could not be restored must not pass for a backup.


async def restore_backup(library: Library, file: BinaryIO) -> Restored:
    """Add what the shelves lack, and take nothing off them. A faulty file changes nothing."""
    settings, records = _read(file)
    theirs, ours = [record.entry for record in records], await _entries(library)
    batches = [r for r in records if not r.file], *([r] for r in records if r.file)
    try:
        for batch in batches:
            await library.merge(batch, revive=True)
        await _put_back(library, theirs + ours)
    except StorageError:
        raise CrownheadError(
            "restore_no_room", "the browser's storage is full or blocked, so not all was restored"
        ) from None
    return {"added": _count_changes(ours, await _entries(library)), "settings": settings}


def _count_changes(before: list[Entry], after: list[Entry]) -> dict[str, int]:
    """Count the records that are new or updated, by part of the library, in the order to tell."""
    known = {entry.id: entry.revision for entry in before}
    counts = Counter(
        "binned" if entry.place == "bin" else PART_OF.get(entry.kind, "progress")
        for entry in after
        if entry.revision != known.get(entry.id)
    )
    parts = *PART_OF.values(), "binned", "progress"
    return {part: counts[part] for part in parts if counts[part]}


async def _put_back(library: Library, versions: list[Entry]) -> None:
    """Take out of the bin whatever is on a shelf in one of these versions."""
    shelved = defaultdict(list)
    for entry in versions:
        if entry.place == "shelf":
            shelved[entry.family].append(entry)
    binned = [entry for entry in await _entries(library) if entry.place == "bin"]
    wanted = [entry for entry in binned if any(map(entry.covers, shelved[entry.family]))]
    run, records = new_id(), await library.read_listed(wanted)
    await library.merge([record.edited(run, place="shelf") for record in records])


async def _entries(library: Library) -> list[Entry]:
    """Where storage is denied altogether, this visit's work is the whole library."""
    entries, blocked = [], set()
    for kind in get_args(Kind):
        entries += await library.entries(kind)
        blocked.add(library.is_blocked)
    if len(blocked) > 1:
        raise unreadable_storage()
    return [entry for entry in entries if entry.place != "erased"]


def _read(file: BinaryIO) -> tuple[Json, list[Record]]:
    try:
        archive = ZipFile(file)
        members = archive.infolist()
        # The other methods would unpack any amount at once, whatever size a file claims.
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise BadZipFile
        _check_size(archive)
        head = json.loads(archive.read(MANIFEST))
        records = list(_records(BACKUPS.upgraded(archive, head["version"])))
        json.dumps(head, allow_nan=False)
        return dict(head["settings"]), records
    except (NewerFormatError, TooLargeError):
        raise
    except (*ZIP_DAMAGE, *DAMAGE) as error:
        raise CrownheadError(
            "backup_damaged", "this is not a Crownhead backup, or it is damaged or cut short"
        ) from error


def _check_size(archive: ZipFile) -> None:
    members = archive.infolist()
    total = sum(member.file_size for member in members)
    text = sum(each.file_size for each in members if each.filename in (MANIFEST, RECORDS))
    if text > MAX_RECORD_MEGABYTES * 1e6 or total > MAX_MEGABYTES * 1e6:
        raise TooLargeError(
            "backup_too_large",
            "a backup unpacks to at most {limit} MB, with {records} MB of games and studies",
            limit=MAX_MEGABYTES,
            records=MAX_RECORD_MEGABYTES,
        )


def _records(archive: ZipFile) -> Iterator[Record]:
    if archive.testzip():
        raise BadZipFile
    for number, line in enumerate(filter(bytes.strip, archive.open(RECORDS))):
        record = Record.from_line(line)
        _check(record)
        if record.entry.kind == "collection":
            record = record._replace(file=cast(BinaryIO, archive.open(f"files/{number}")))
        yield record


def _check(record: Record) -> None:
    """Lists trust an entry, so one that they could not draw must not get in."""
    entry = record.entry
    json.loads(record.text)
    json.dumps(entry, allow_nan=False)  # The page could not parse a view that held NaN.
    if not (
        all(isinstance(text, str) for text in (entry.id, entry.name, entry.folder))
        and all(isinstance(entry.summary.get(key) or "", str) for key in (*SEARCHED, "chosen"))
        and entry.kind in get_args(Kind)
        and entry.place in ("shelf", "bin")
        and all(0 <= time <= LAST_MILLISECOND for time in (entry.created, entry.modified))
        and min(entry.revision.values()) >= 1
    ):
        raise ValueError(entry)
    row_view(entry)
    terms_of(entry)
    progress_view([entry])
