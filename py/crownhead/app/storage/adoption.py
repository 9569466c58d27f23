"""Moves into the library what version 1 kept in other places.

Each thing gets an id that follows from it, so that this may be cut short, or run in two tabs.
"""

import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, BinaryIO, Protocol

from crownhead.app.play import records as games
from crownhead.app.saved import FIRST_COLLECTION, first_game_id, first_study_id
from crownhead.app.storage.contents import mark_solved, study_summary
from crownhead.app.storage.library import Library
from crownhead.app.storage.records import DAMAGE, Json, Record
from crownhead.notation.link import linked_game
from crownhead.notation.plain import game_to_plain

GAMES_AT_A_TIME = 25
"""Each is played through, and the player's next move must not wait long for that."""


class Leftovers(Protocol):
    async def games(self, limit: int) -> list[tuple[Any, Any]]:
        """Return some of the games, each after its key."""

    async def forget_games(self, keys: list[Any]) -> None: ...

    async def collection(self, name: str) -> tuple[str, BinaryIO] | None:
        """Return the kept file, under `name` if that can have been its name."""

    async def forget_collection(self) -> None: ...


def adopt_state(library: Library, screen: str, state: Json) -> None:
    if screen == "play" and state["underway"]:
        library.keep(_game(state["record"]))
    elif screen == "analyse" and (id := first_study_id(state["link"])):
        game = linked_game(state["link"])
        library.keep(Record.fact("study", id, game_to_plain(game), study_summary(game)))
    elif screen == "practice":
        for name in state["solved"]:
            mark_solved(library, f"ending/{name}")


async def adopt_collection(library: Library, leftovers: Leftovers, name: str) -> None:
    if found := await leftovers.collection(name):
        name, file = found
        # With its size for a run, two devices' collections are two records in one backup.
        size = file.seek(0, 2)
        record = Record.new("collection", FIRST_COLLECTION)._replace(file=file)
        if await library.put([record.edited(f"bytes{size}", str(size), name=name)]):
            await leftovers.forget_collection()


async def adopt_games(library: Library, leftovers: Leftovers) -> AsyncIterator[None]:
    while found := await leftovers.games(GAMES_AT_A_TIME):
        if not await library.put([_game(record) for _, record in found]):
            return
        await leftovers.forget_games([key for key, _ in found])
        yield


def _game(record: Any) -> Record:
    """A game that cannot be read is kept all the same, with no summary."""
    with suppress(*DAMAGE):
        summary = games.summary(games.read_record(record))
        return Record.fact("game", first_game_id(record), record, summary, record["started"])
    unread = {"started": 0, "moves": json.dumps(record), "settled": None}
    return Record.fact("game", first_game_id(unread), record, {}, time=0)
