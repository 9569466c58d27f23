"""What each kind of record holds. Games on this device are in play/records.py."""

from collections.abc import Iterable, Mapping
from typing import Any, BinaryIO, Literal, TypedDict

from crownhead.app.storage.draft import Draft
from crownhead.app.storage.library import Library
from crownhead.app.storage.records import FACT, Json, Record, new_id, now
from crownhead.notation.plain import game_to_plain
from crownhead.rules.game import Game, Outcome
from crownhead.rules.ruleset import Rules
from crownhead.rules.side import Side

OPENING_PLIES = 4
"""Enough to tell one nameless study from another in a list."""

Standing = Literal["won", "lost", "drawn"]


class RulesSummary(TypedDict):
    rules: str
    size: int


def rules_summary(rules: Rules) -> RulesSummary:
    """Return the part of a game's or a study's summary that `rules_of` reads."""
    return {"rules": rules.name, "size": rules.size}


def rules_of(summary: Mapping[str, Any]) -> Rules:
    return Rules.of(summary.get("rules", "english"), summary.get("size"))


def rule_sets_of(summary: Json) -> list[Rules]:
    """Return the rules of a game or a study, or those of a collection's games."""
    return list(map(rules_of, [summary] if "size" in summary else summary.get("rule_sets", ())))


def standing(winner: Side | None, you: Side) -> Standing:
    if winner is None:
        return "drawn"
    return "won" if winner == you else "lost"


def collection_summary(games: int, rule_sets: Iterable[Rules], chosen: str | None = None) -> Json:
    """`chosen` names the rules that the player gave to the games whose tags name none."""
    return {"games": games, "rule_sets": list(map(rules_summary, rule_sets)), "chosen": chosen}


def study_summary(game: Game, origin: str = "") -> Json:
    """`origin` names the game of a collection that the study annotates, if any."""
    tags = {name.lower(): game.tags.get(name, "") for name in ("Black", "White", "Event")}
    line = game.by_ply()
    opening = " ".join(str(node.move) for node in line[1 : OPENING_PLIES + 1])
    moves = {"plies": len(line) - 1, "opening": opening}
    return {**tags, **rules_summary(game.board.rules), **moves, "origin": origin}


def save_study(draft: Draft, game: Game, origin: str = "") -> None:
    """`game_from_plain(draft.record.content)` reads it again."""
    draft.save(game_to_plain(game), study_summary(game, origin))


async def study_of(library: Library, origin: str) -> str | None:
    """Return the id of the latest study that was made from a game of a collection."""
    made = [each for each in await library.shelved("study") if each.summary.get("origin") == origin]
    return max(made, key=lambda entry: entry.modified).id if made else None


def keep_online_game(library: Library, id: str, game: Game, outcome: Outcome, you: Side) -> None:
    """Keep a finished game, with the players in its tags. Every tab must give it the same `id`."""
    summary = {
        **rules_summary(game.board.rules),
        "side": you,
        "opponent": game.tags.get(you.opponent.title(), ""),
        "plies": len(game.main_line()),
        "outcome": outcome.as_json(),
    }
    library.keep(Record.fact("online", f"online-{id}", game_to_plain(game), summary))


async def keep_collection(
    library: Library, name: str, file: BinaryIO, games: int, rule_sets: Iterable[Rules] = ()
) -> str:
    """Keep a file just as it came, once however often it is opened, and return its id."""
    from hashlib import sha256

    file.seek(0)
    digest = sha256()
    while block := file.read(1 << 20):
        digest.update(block)
    id = f"collection-{digest.hexdigest()[:24]}"
    [record] = await library.read([id])
    if not record or record.entry.place == "erased":
        record = (record or Record.new("collection", id))._replace(file=file)
        summary = collection_summary(games, rule_sets)
        await library.put(
            [record.edited(new_id(), "{}", summary=summary, name=name, place="shelf")]
        )
    elif record.entry.place == "bin":
        await library.put([record.edited(new_id(), place="shelf")])
    return id


def mark_solved(library: Library, exercise: str) -> None:
    """`exercise` is `ending/NAME`, or `COLLECTION-ID/NUMBER` for a problem."""
    record = Record.fact("progress", f"solved-{exercise}", {}, {"exercise": exercise})
    # Counted by the clock, its revision outranks an earlier erasure.
    library.keep(record._replace(entry=record.entry._replace(revision={FACT: now()})))


async def solved(library: Library) -> set[str]:
    return {entry.summary["exercise"] for entry in await library.shelved("progress")}
