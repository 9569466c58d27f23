"""A review holds its game's moves, so it goes when the game is erased."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from crownhead.app.library.export import game_of
from crownhead.app.review.keeping import review_id
from crownhead.app.storage.library import Library
from crownhead.app.storage.records import DAMAGE, Entry, Kind, Record, new_id
from crownhead.app.turns import sliced

REVIEWED: tuple[Kind, ...] = "game", "online", "study"


async def erase_reviews(library: Library, erased: Sequence[Record]) -> None:
    """Erase the reviews of these records, but for any that a remaining record shares.

    Finding those of a collection would mean reading all its games. So with a collection, and with
    the last record of all, goes every review that no remaining game or study has.
    """
    kept = [entry for kind in REVIEWED for entry in await _not_erased(library, kind)]
    is_empty = not (kept or await _not_erased(library, "collection"))
    reviews = await library.shelved("review")
    if not (is_empty or any(record.entry.kind == "collection" for record in erased)):
        theirs = {id async for id in sliced(review_ids(erased))}
        reviews = [review for review in reviews if review.family in theirs]
    lengths = {review.summary.get("plies") for review in reviews}
    alike = await library.read([each.id for each in kept if each.summary.get("plies") in lengths])
    shared = {id async for id in sliced(review_ids(filter(None, alike)))}
    run = new_id()
    await library.put([Record(e, "").erased(run) for e in reviews if e.family not in shared])


def review_ids(records: Iterable[Record]) -> Iterator[str]:
    for record in records:
        if record.entry.kind in REVIEWED:
            # A record that cannot be read names no review.
            with suppress(*DAMAGE):
                yield review_id(game_of(record))


async def _not_erased(library: Library, kind: Kind) -> list[Entry]:
    return [entry for entry in await library.entries(kind) if entry.place != "erased"]
