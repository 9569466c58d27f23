"""What a new worker does before its first request: take up the journal, and any older storage."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING, TypedDict

from crownhead.app.app import App
from crownhead.app.saved import read_state, write_state
from crownhead.app.storage.records import DAMAGE
from crownhead.app.storage.store import StorageError

if TYPE_CHECKING:
    from crownhead.app.storage.adoption import Leftovers


class StoredState(TypedDict):
    area: str
    screen: str
    saved: str


class Start(TypedDict):
    journal: list[str]
    states: list[StoredState]


def start(app: App, stored: Start, leftovers: "Leftovers | None") -> None:
    app.saver.take_up(stored["journal"])
    outdated = [state for state in stored["states"] if _is_version_1(state)]
    if outdated or leftovers:
        app.start_chore(lambda: _adopt(app, outdated, leftovers), in_order=True)


async def _adopt(app: App, states: list[StoredState], leftovers: "Leftovers | None") -> None:
    from crownhead.app.storage import adoption

    collection_name = ""
    for stored in states:
        screen = stored["screen"]
        with suppress(*DAMAGE):  # Its screen will say so, and set it aside.
            state = json.loads(stored["saved"])["state"]
            adoption.adopt_state(app.library, screen, state)
            collection_name = state["name"] if screen == "collection" else collection_name
            app.send(
                "upgraded", **stored, upgraded=write_state(read_state(screen, stored["saved"]))
            )
    if not leftovers:
        return
    with suppress(StorageError):
        await adoption.adopt_collection(app.library, leftovers, collection_name)

    async def adopt_games() -> None:
        with suppress(StorageError):
            async for _ in adoption.adopt_games(app.library, leftovers):
                app.library_changed()

    app.start_chore(adopt_games)


def _is_version_1(stored: StoredState) -> bool:
    with suppress(*DAMAGE):
        return bool(json.loads(stored["saved"])["version"] == 1)
    return False
