"""A review holds its game's moves, so it goes when the game is erased."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from crownhead.app.library.export import game_of
from crownhead.app.review.keeping import review_id, review_id_of_line
from crownhead.app.storage.library import Library
from crownhead.app.storage.loan import lent
from crownhead.app.storage.records import DAMAGE, Kind, Record, new_id
from crownhead.app.turns import sliced
from crownhead.notation.pdn import read_records
from crownhead.notation.pdn.mainline import main_line

REVIEWED: tuple[Kind, ...] = "game", "online", "study", "collection"


async def erase_reviews(library: Library, erased: Sequence[Record]) -> None:
    """Erase the reviews of these records' games, but for any that a remaining record shares.

    The last record of all also takes those of the games that were only ever opened by a link.
    """
    entries = [entry for kind in REVIEWED for entry in await library.entries(kind)]
    kept = [entry for entry in entries if entry.place != "erased"]
    reviews = await library.shelved("review")
    if kept:
        theirs = await _ids_in(erased)
        reviews = [review for review in reviews if review.family in theirs]
    if not reviews:
        return
    # Reading a record is slow, so only those that may hold a reviewed game are read.
    lengths = {review.summary.get("plies") for review in reviews}
    alike = [e.id for e in kept if e.kind == "collection" or e.summary.get("plies") in lengths]
    shared = await _ids_in(filter(None, await library.read(alike)))
    run = new_id()
    await library.put([Record(e, "").erased(run) for e in reviews if e.family not in shared])


def review_ids(records: Iterable[Record]) -> Iterator[str]:
    for record in records:
        # A record that cannot be read names no review.
        with suppress(*DAMAGE):
            if record.file:
                games = read_records(lent(record.file), record.entry.summary.get("chosen"))
                for game in games:
                    if (line := main_line(game)).board:
                        yield review_id_of_line(game.start(), line.moves)
            elif record.entry.kind in REVIEWED:
                yield review_id(game_of(record))


async def _ids_in(records: Iterable[Record]) -> set[str]:
    return {id async for id in sliced(review_ids(records))}
