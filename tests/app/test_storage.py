"""The library's promise: no edit is lost, and nothing deleted comes back by itself."""

import asyncio
import io
import json
import random
import zipfile

import pytest

from crownhead import CrownheadError
from crownhead.app.library.backup import restore_backup
from crownhead.app.storage.contents import keep_collection, mark_solved, solved
from crownhead.app.storage.draft import Draft
from crownhead.app.storage.library import Library
from crownhead.app.storage.records import Record, new_id
from crownhead.app.storage.store import MemoryStore, StorageError
from crownhead.notation.versions import Format, NewerFormatError

from .helpers import backup_of


class SlowStore(MemoryStore):
    """Other tabs get a turn between any two steps, and it can be full."""

    is_full = False

    async def read(self, families):
        found = await super().read(families)
        await asyncio.sleep(0)
        return found

    async def write(self, writes):
        await asyncio.sleep(0)
        if self.is_full:
            raise StorageError
        return await super().write(writes)


def asynchronous(test):
    return lambda: asyncio.run(test())


def notes(store, place="shelf"):
    kept = (record for record in store.records.values() if record.entry.place == place)
    return sorted(record.content["notes"] for record in kept)


async def study(library, *notes):
    draft = Draft.new(library, "study")
    draft.save({"notes": list(notes)}, {})
    await library.flush()
    return draft


async def annotate(library, id, note):
    draft = await Draft.open(library, "study", id)
    draft.save({"notes": [*draft.record.content["notes"], note]}, {})
    await library.flush()


@asynchronous
async def test_two_tabs_that_edit_at_once_each_keep_their_version():
    store = SlowStore()
    one, other = Library(store), Library(store)
    first = await study(one, "a")
    second = await Draft.open(other, "study", first.entry.id)
    first.save({"notes": ["a", "b"]}, {})
    second.save({"notes": ["a", "c"]}, {})
    await asyncio.gather(one.flush(), other.flush())
    second.save({"notes": ["a", "c", "d"]}, {})
    await other.flush()
    assert notes(store) == [["a", "b"], ["a", "c", "d"]]
    for draft in first, second:
        reloaded = await Draft.open(Library(store), "study", draft.bookmark)
        assert reloaded.record.content == draft.record.content


@asynchronous
async def test_the_same_edit_in_two_tabs_makes_no_copy():
    store = SlowStore()
    one, other = Library(store), Library(store)
    first = await study(one, "a")
    second = await Draft.open(other, "study", first.entry.id)
    for draft in first, second:
        draft.save({"notes": ["a", "b"]}, {})
    await asyncio.gather(one.flush(), other.flush())
    assert notes(store) == [["a", "b"]]


@asynchronous
async def test_what_could_not_be_stored_is_still_read_and_is_stored_later():
    store = SlowStore()
    store.is_full, library = True, Library(store)
    draft = await study(library, "a")
    assert (notes(store), await library.entries("study")) == ([], [draft.entry])
    store.is_full = False
    assert await library.flush()
    assert (notes(store), library.unsaved) == ([["a"]], [])


@asynchronous
async def test_a_late_copy_does_not_bring_back_what_was_erased():
    store = SlowStore()
    library = Library(store)
    draft = await study(library, "a")
    late = draft.record
    draft.erase()
    await library.flush()
    await library.put([late])
    assert notes(store) == []


@pytest.mark.parametrize("seed", range(40))
def test_tabs_that_edit_die_and_run_out_of_room_lose_nothing(seed):
    dice, store, journal = random.Random(seed), SlowStore(), {}
    written, deleted, erasures, flushes = set(), set(), [], {}

    def note(record, is_unsaved):
        if is_unsaved:
            journal[record.line()] = None
        else:
            journal.pop(record.line(), None)

    async def new_tab(bookmark=""):
        library = Library(store, note)
        for line in list(journal):
            library.keep(Record.from_line(line))
        draft = await Draft.open(library, "study", bookmark)
        return [library, draft or Draft.new(library, "study")]

    async def act(tab, step):
        library, draft = tab
        held = (draft.record.content or {"notes": []})["notes"]
        match dice.choice(["edit"] * 4 + ["flush"] * 3 + ["hear", "open", "die", "quota", "erase"]):
            case "edit" if draft.entry.place == "shelf":
                draft.save({"notes": [*held, step]}, {})
                written.add(step)
            case "flush" if library not in flushes or flushes[library].done():
                flushes[library] = asyncio.create_task(library.flush())
            case "hear":
                await draft.catch_up()
            case "open" if entries := await library.entries("study"):
                opened = await Draft.open(library, "study", dice.choice(entries).id)
                tab[1] = opened or Draft.new(library, "study")
            case "die":
                if library in flushes:
                    flushes[library].cancel()
                tab[:] = await new_tab(draft.bookmark)
            case "quota":
                store.is_full = not store.is_full
            case "erase" if held:
                deleted.update(held)
                draft.erase()
                erasures.append(draft.entry)
                tab[1] = Draft.new(library, "study")

    async def run():
        tabs = [await new_tab() for _ in range(3)]
        for step in range(200):
            await act(dice.choice(tabs), step)
        await asyncio.gather(*flushes.values(), return_exceptions=True)
        store.is_full = False
        for library, _ in [*tabs, await new_tab()]:
            assert await library.flush()

    asyncio.run(run())
    assert written - deleted <= {step for kept in notes(store) for step in kept}
    kept = [record.entry for record in store.records.values() if record.entry.place == "shelf"]
    assert not [entry for entry in kept if any(gone.covers(entry) for gone in erasures)]
    assert not [(a, b) for a in kept for b in kept if a is not b and a.covers(b)]


@asynchronous
async def test_a_backup_restores_everything_once():
    here, there = Library(MemoryStore()), Library(store := MemoryStore())
    await study(here, "a")
    binned = await study(here, "b")
    await here.put([binned.record.edited(new_id(), place="bin", name="Old")])
    id = await keep_collection(here, "club.pdn", io.BytesIO(b"1. 11-15 *"), 1)
    mark_solved(here, "ending/opposition")
    backup = await backup_of(here)
    added = {"studies": 1, "collections": 1, "binned": 1, "progress": 1}
    assert await restore_backup(there, backup) == {"added": added, "settings": {}}
    assert await restore_backup(there, backup) == {"added": {}, "settings": {}}
    assert store.records[id].file.read() == b"1. 11-15 *"
    assert await solved(there) == {"ending/opposition"}
    assert sorted(await there.entries("study")) == sorted(await here.entries("study"))


@asynchronous
async def test_two_devices_that_trade_backups_end_with_each_version_once():
    stores = MemoryStore(), MemoryStore()
    phone, laptop = map(Library, stores)
    id = (await study(phone, "a")).entry.id
    old = await backup_of(phone)
    await restore_backup(laptop, old)
    await annotate(phone, id, "phone")
    await annotate(laptop, id, "laptop")
    for source, target in (phone, laptop), (laptop, phone), (phone, laptop):
        await restore_backup(target, await backup_of(source))
        await restore_backup(target, old)
    assert notes(stores[0]) == notes(stores[1]) == [["a", "laptop"], ["a", "phone"]]


@asynchronous
async def test_a_backup_brings_back_what_was_erased_since():
    library = Library(store := MemoryStore())
    draft = await study(library, "a")
    backup = await backup_of(library)
    draft.erase()
    await library.flush()
    await restore_backup(library, backup)
    assert notes(store) == [["a"]]


@asynchronous
async def test_a_restore_takes_nothing_off_a_shelf_and_puts_back_what_was_binned_since():
    stores = MemoryStore(), MemoryStore()
    phone, laptop = map(Library, stores)
    draft = await study(phone, "a")
    before = await backup_of(phone)
    await restore_backup(laptop, before)
    await phone.put([draft.record.edited(new_id(), place="bin")])
    await restore_backup(laptop, await backup_of(phone))
    added = [(await restore_backup(phone, before))["added"] for _ in range(2)]
    assert added == [{"studies": 1}, {}]
    assert notes(stores[0]) == notes(stores[1]) == [["a"]]


@asynchronous
async def test_a_name_from_one_device_and_a_folder_from_another_are_both_kept():
    phone, laptop = Library(MemoryStore()), Library(MemoryStore())
    record = (await study(phone, "a")).record
    await phone.put([record.edited(new_id(), name="Cross")])
    await laptop.put([record.edited(new_id(), folder="Openings")])
    await restore_backup(laptop, await backup_of(phone))
    assert [(e.name, e.folder) for e in await laptop.entries("study")] == [("Cross", "Openings")]


@pytest.mark.parametrize("method", ["entries", "read"])
def test_a_backup_is_refused_if_any_of_the_library_cannot_be_read(method):
    library = Library(store := MemoryStore())
    asyncio.run(study(library, "a"))

    async def fail_once(*_):
        delattr(store, method)
        raise StorageError

    setattr(store, method, fail_once)
    with pytest.raises(CrownheadError) as refusal:
        asyncio.run(backup_of(library))
    assert refusal.value.code == "storage_unreadable"


def test_no_backup_is_written_that_would_be_too_large_to_restore(monkeypatch):
    monkeypatch.setattr("crownhead.app.library.backup.MAX_RECORD_MEGABYTES", 0.001)
    library = Library(MemoryStore())
    asyncio.run(study(library, "a" * 1000))
    with pytest.raises(CrownheadError) as refusal:
        asyncio.run(backup_of(library))
    assert refusal.value.code == "backup_too_large"


def zipped(version=1, **changes):
    good = Record.fact("study", "good", {"notes": []}, {})
    bad = json.dumps([good.entry.as_json() | {"id": "bad"} | changes, good.text])
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("crownhead.json", json.dumps({"version": version, "settings": {}}))
        archive.writestr("records.jsonl", f"{good.line()}\n{bad}\n")
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"1. 11-15 *", "backup_damaged"),
        (zipped()[:-30], "backup_damaged"),
        (zipped(kind="collection"), "backup_damaged"),
        (zipped(revision={}), "backup_damaged"),
        (zipped(modified="today"), "backup_damaged"),
        (zipped(summary={"plies": "many"}), "backup_damaged"),
        (zipped(summary={"level": 7}), "backup_damaged"),
        (zipped(kind="game", summary={"outcome": 7}), "backup_damaged"),
        (zipped(place="erased"), "backup_damaged"),
        (zipped(version=2), "format_newer"),
    ],
    ids=range(10),
)
def test_a_faulty_backup_is_refused_and_changes_nothing(content, code):
    store = MemoryStore()
    with pytest.raises(CrownheadError) as refusal:
        asyncio.run(restore_backup(Library(store), io.BytesIO(content)))
    assert (refusal.value.code, store.records) == (code, {})


def test_each_version_goes_through_the_later_migrations_in_order():
    format = Format(lambda data: [*data, "to 2"], lambda data: [*data, "to 3"])
    upgraded = [format.upgraded([], version) for version in (1, 2, 3)]
    assert upgraded == [["to 2", "to 3"], ["to 3"], []]
    with pytest.raises(NewerFormatError):
        format.upgraded([], 4)
