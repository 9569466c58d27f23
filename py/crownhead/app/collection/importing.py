"""Takes in PDN that the player has picked, dropped or pasted."""

import json
from io import SEEK_END, BytesIO
from typing import BinaryIO

from crownhead.app.collection.cache import read_collection, remember
from crownhead.app.collection.views import OpenedView, game_fault_view
from crownhead.app.storage.contents import keep_collection, study_summary
from crownhead.app.storage.library import Library
from crownhead.app.storage.loan import lent
from crownhead.app.storage.records import Record, new_id
from crownhead.app.views import Link
from crownhead.errors import CrownheadError
from crownhead.notation import pdn
from crownhead.notation.link import LinkError, link_params
from crownhead.notation.plain import game_to_plain
from crownhead.rules.board import Board
from crownhead.rules.game import Game

MAX_MEGABYTES = 150


async def import_pdn(
    library: Library, name: str, source: str | BinaryIO, keep_lone_game: bool, rules: str | None
) -> OpenedView:
    """Keep several games as a collection. A file with nothing to show changes nothing.

    `rules` are for a lone game. A collection's own screen asks for those of its games.
    """
    if name.endswith(".crownhead"):
        raise CrownheadError("collection_is_backup", "this is a backup of a library, not PDN")
    # With its byte order mark, pasted text is sure to be read the same way again.
    file = BytesIO(source.encode("utf-8-sig", "replace")) if isinstance(source, str) else source
    if file.seek(0, SEEK_END) > MAX_MEGABYTES * 1_000_000:
        raise CrownheadError(
            "collection_too_large", "a file has at most {limit} MB", limit=MAX_MEGABYTES
        )
    text = source if isinstance(source, str) else None
    collection = await read_collection(text or lent(file))
    if rules and len(collection.records) == 1:
        collection = await read_collection(text or lent(file), rules)
    records = collection.records
    is_refused = not any(map(_has_something_to_show, records))
    if is_refused or len(records) == 1:
        game, error = records[0].read()
        if game and not _is_under_way(records[0], game):
            game.node = game.root
        params = None if is_refused or not game else await _lone(library, game, keep_lone_game)
        return {"screen": "analyse", "params": params, "fault": game_fault_view(records[0], error)}
    id = await keep_collection(library, name, file, len(records), collection.rule_sets)
    [kept] = await library.read([id])
    if kept and not kept.entry.summary.get("chosen"):
        remember(kept.entry, collection)
    return {"screen": "collection", "params": {"collection": id}, "fault": None}


def _has_something_to_show(record: pdn.Record) -> bool:
    game, error = record.read()
    if not error or error.candidates:
        return True
    return bool(game and (game.root.children or record.tags.get("FEN")))


def _is_under_way(record: pdn.Record, game: Game) -> bool:
    """Such a game opens at its last position. The moves of a set-up may be its solution."""
    is_set_up = game.root.board != Board(rules=game.board.rules)
    return not (record.outcome or game.outcome or is_set_up)


async def _lone(library: Library, game: Game, keep: bool) -> Link:
    """A game that is too large for a link can only reach the calculator as a study."""
    if not keep:
        try:
            return link_params(game)
        except LinkError:
            pass
    return {"study": await _keep_study(library, game)}


async def _keep_study(library: Library, game: Game) -> str:
    """The same game is kept once, until its study is edited or deleted."""
    from hashlib import sha256

    content = game_to_plain(game)
    digest = sha256(json.dumps(content).encode()).hexdigest()
    record = Record.fact("study", f"study-{digest[:24]}", content, study_summary(game))
    [stored] = await library.read([record.entry.id])
    if stored and (stored.entry.place != "shelf" or stored.text != record.text):
        record = Record.fact("study", new_id(), content, record.entry.summary)
    library.keep(record)
    return record.entry.id
