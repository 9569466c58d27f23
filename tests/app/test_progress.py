"""Progress merges by union, keeps each event once, and can be erased and begun again."""

import asyncio

from crownhead.app.library.backup import restore_backup
from crownhead.app.storage.contents import mark_solved, solved
from crownhead.app.storage.library import Library
from crownhead.app.storage.progress import Log, erase_progress
from crownhead.app.storage.store import MemoryStore

from .helpers import backup_of


async def add(library, **events):
    log = Log(library, "lesson")
    await log.catch_up()
    for key, stars in events.items():
        log.add(key, {"stars": stars})


async def stars(library):
    await library.flush()
    log = Log(library, "lesson")
    await log.catch_up()
    return {key: event["stars"] for key, event in log.events.items()}


def test_two_tabs_keep_all_their_events_and_the_first_of_a_key():
    async def run():
        first, second = map(Library, [MemoryStore()] * 2)
        await add(first, jump=1, crown=2)
        await add(second, jump=3, move=3)
        assert list(await stars(first)) == ["jump", "crown"]
        assert await stars(second) == await stars(first) == {"jump": 1, "crown": 2, "move": 3}

    asyncio.run(run())


def test_an_event_added_while_the_log_is_being_read_stays_in_it():
    class SlowStore(MemoryStore):
        async def entries(self, kind, limit):
            await asyncio.sleep(0)
            return await super().entries(kind, limit)

    async def run():
        log = Log(Library(SlowStore()), "lesson")
        reading = asyncio.create_task(log.catch_up())
        await asyncio.sleep(0)
        log.add("jump", {"stars": 1})
        await reading
        return list(log.events)

    assert asyncio.run(run()) == ["jump"]


def test_a_backup_adds_its_events_and_brings_back_those_erased():
    async def run():
        phone, laptop = Library(MemoryStore()), Library(MemoryStore())
        await add(phone, jump=1)
        await add(laptop, move=2)
        backup = await backup_of(phone)
        await restore_backup(laptop, backup)
        assert await stars(laptop) == {"jump": 1, "move": 2}
        await erase_progress(laptop)
        assert await stars(laptop) == {}
        await restore_backup(laptop, backup)
        assert await stars(laptop) == {"jump": 1}

    asyncio.run(run())


def test_what_was_erased_can_be_earned_again():
    async def run():
        library = Library(MemoryStore())
        await add(library, jump=1)
        mark_solved(library, "ending/opposition")
        await erase_progress(library)
        assert (await stars(library), await solved(library)) == ({}, set())
        await asyncio.sleep(0.002)
        await add(library, jump=2)
        mark_solved(library, "ending/opposition")
        assert (await stars(library), await solved(library)) == ({"jump": 2}, {"ending/opposition"})

    asyncio.run(run())
