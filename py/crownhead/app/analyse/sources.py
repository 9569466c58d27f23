"""The library's games as the explorer searches them: the player's own, and the collections."""

from __future__ import annotations

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from crownhead.app.storage.contents import rules_of
from crownhead.app.storage.library import Library
from crownhead.app.storage.records import DAMAGE, Entry, Record
from crownhead.app.turns import sliced
from crownhead.errors import CrownheadError
from crownhead.notation.plain import game_from_plain
from crownhead.rules.board import Board
from crownhead.rules.move import Move

if TYPE_CHECKING:  # PDN is downloaded only once there are games to read.
    from crownhead.notation.collection import Collection

Source = Literal["played", "collected"]
Version = tuple[str, int]
"""A record's id, and when it was last changed."""

GAMES_A_BATCH = 100


class Sources:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._listing: dict[Source, list[Entry]] = {}
        self._is_listed = False
        self._batches: dict[frozenset[Version], Collection] = {}
        """The player's finished games, indexed as any collection is."""
        self._unread: list[Version] = []

    @property
    def present(self) -> list[Source]:
        return [source for source, entries in self._listing.items() if entries]

    def forget_listing(self) -> None:
        self._is_listed = False

    async def continuations(self, board: Board) -> AsyncIterator[tuple[Source, Move, Counter[str]]]:
        """Yield each move played in a position with its games by winner, a part at a time."""
        if not self._is_listed:
            await self._list()
        if not self.present:
            return
        from crownhead.app.collection.cache import indexed_collection
        from crownhead.notation.collection import continuations

        while self._unread:
            await self._read_batch()
        async for batch in sliced(self._batches.values()):
            for each in continuations(batch.occurrences(board)):
                yield "played", each.move, each.by_winner(board.rules)
        async for entry in sliced(self._listing["collected"]):
            with suppress(CrownheadError):  # Its own screen says what is wrong with the file.
                if collection := await indexed_collection(self._library, entry.id):
                    for each in continuations(collection.occurrences(board)):
                        yield "collected", each.move, each.by_winner(board.rules)

    async def _list(self) -> None:
        library = self._library
        games = await library.shelved("game") + await library.shelved("online")
        played = [each for each in games if each.summary.get("outcome")]
        collected = await library.shelved("collection")
        versions = {(entry.id, entry.modified) for entry in played}
        self._batches = {held: batch for held, batch in self._batches.items() if held <= versions}
        self._unread = list(versions.difference(*self._batches))
        self._listing, self._is_listed = {"played": played, "collected": collected}, True

    async def _read_batch(self) -> None:
        from crownhead.notation.collection import Collection

        versions, texts = self._unread[-GAMES_A_BATCH:], []
        async for record in sliced(await self._library.read([id for id, _ in versions])):
            with suppress(*DAMAGE):  # The library shows it as damaged.
                texts.append(_pdn(record) if record else "")
        batch = Collection("".join(texts))
        async for _ in sliced(batch.index()):
            pass
        self._batches[frozenset(versions)] = batch
        del self._unread[-GAMES_A_BATCH:]


def _pdn(record: Record) -> str:
    """Stored moves are passed on as text, which the index plays far faster than a `Game` does."""
    from crownhead.app.play.records import GAMES
    from crownhead.notation.pdn.gametype import rules_tags

    content, summary = record.content, record.entry.summary
    if record.entry.kind == "game":
        stored = GAMES.upgraded(content, content["version"])
        fen, moves = stored["start"], stored["moves"]
    else:
        game = game_from_plain(content)
        fen, moves = game.root.board.fen(), " ".join(str(node.move) for node in game.main_line())
    tags = rules_tags(rules_of(summary)) | {"FEN": fen, "Result": summary["outcome"]["result"]}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"{moves} *\n\n"
