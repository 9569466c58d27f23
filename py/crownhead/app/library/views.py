"""What the Library tab draws."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, TypedDict

from crownhead.app.play import ratings
from crownhead.app.play.sitting import RIVALS, Rival
from crownhead.app.storage.contents import RulesSummary, rule_sets_of, rules_summary
from crownhead.app.storage.progress import Events, events_of
from crownhead.app.storage.records import Entry, Kind
from crownhead.app.views import Link, PuzzleRecord
from crownhead.rules.game import OutcomeView
from crownhead.rules.ruleset import RULE_SETS, RULES_NAMES
from crownhead.rules.side import Side

ShelfName = Literal["games", "studies", "collections", "progress", "bin"]


class PlayedGame(TypedDict):
    you: Side | None
    """None for two players at one screen."""
    level: Rival | None
    opponent: str
    outcome: OutcomeView | None
    is_uncounted: bool
    """Whether it was finished against a level, but does not count in the record."""
    is_left_behind: bool
    """Whether it counts as lost until it is finished."""


class LibraryRow(TypedDict):
    id: str
    kind: Kind
    name: str
    folder: str
    time: int
    selected: bool
    is_copy: bool
    """Kept apart from its original, as both were edited at once."""
    is_readable: bool
    game: PlayedGame | None
    players: list[str]
    event: str
    opening: str
    rule_sets: list[RulesSummary]
    """One, but for a collection."""
    moves: int | None
    games: int | None


class LevelRecord(TypedDict):
    level: Rival
    won: int
    drawn: int
    lost: int


class RulesRating(RulesSummary):
    points: int
    games: int


class PuzzlesProgress(TypedDict):
    records: list[PuzzleRecord]
    streak: int


class ProgressView(TypedDict):
    ratings: list[RulesRating]
    """Against the matched opponent."""
    levels: dict[str, list[LevelRecord]]
    """By the name of each rule set that has been played."""
    lessons: int
    """How many of their tasks are done, under any rules."""
    endings: int
    problems: int
    puzzles: PuzzlesProgress | None
    can_erase: bool


class LibraryView(TypedDict):
    address: Link
    shelf: ShelfName
    query: str
    folder: str | None
    folders: list[str]
    rules: RulesSummary | None
    rule_sets: list[RulesSummary]
    rows: list[LibraryRow]
    total: int
    found: int
    is_counting: bool
    """Whether these are only the newest, with the rest about to follow."""
    selected: int
    progress: ProgressView | None
    job: float | None
    """How far an export or a backup has come."""
    is_blocked: bool
    """Whether the browser's storage could not be read, so that only this visit's work shows."""


class Wording(TypedDict):
    """The page's words for what a row says, so that a search finds what the player sees."""

    terms: dict[str, str]
    """By level, standing, `RULES-SIZE` or `RULES-WINNER`; and `two`, `online`, `unfinished`."""
    months: list[str]


class Destination(TypedDict):
    screen: str
    params: Link


class Restored(TypedDict):
    added: dict[str, int]
    """How many came back or were updated, by the names that a player knows."""
    settings: dict[str, Any]


def row_view(entry: Entry, selected: bool = False, is_copy: bool = False) -> LibraryRow:
    summary, is_game = entry.summary, entry.kind in ("game", "online")
    rule_sets = rule_sets_of(summary)
    first = rule_sets[0].first_mover if rule_sets else Side.BLACK
    names = (summary.get(side, "") for side in (first, first.opponent))
    game: PlayedGame = {
        "you": summary.get("side"),
        "level": summary.get("level"),
        "opponent": summary.get("opponent", ""),
        "outcome": summary.get("outcome"),
        "is_uncounted": bool(
            summary.get("level") and summary.get("outcome") and not summary.get("standing")
        ),
        "is_left_behind": summary.get("standing") == "lost" and not summary.get("outcome"),
    }
    return {
        "id": entry.id,
        "kind": entry.kind,
        "name": entry.name,
        "folder": entry.folder,
        "time": shown_time(entry),
        "selected": selected,
        "is_copy": is_copy,
        "is_readable": bool(summary) or not is_game,
        "game": game if is_game else None,
        "players": [name for name in names if name.strip("? ")],
        "event": summary.get("event", "").strip("? "),
        "opening": summary.get("opening", ""),
        "rule_sets": list(map(rules_summary, rule_sets)),
        "moves": (summary["plies"] + 1) // 2 if "plies" in summary else None,
        "games": summary.get("games"),
    }


def shown_time(entry: Entry) -> int:
    """A game keeps the time when it was played, however it is renamed, filed or binned."""
    return entry.created if entry.kind in ("game", "online") else entry.modified


def _ratings(entries: Sequence[Entry]) -> list[RulesRating]:
    events = events_of(entries, "matched")
    return [
        {**rules_summary(rules), "points": ratings.rating(events, rules), "games": len(results)}
        for rules in RULE_SETS
        if events and (results := ratings.results(events, rules))
    ]


def progress_view(entries: Sequence[Entry]) -> ProgressView:
    games = [entry.summary for entry in entries if entry.kind == "game"]
    standings = Counter(
        (game.get("rules", "english"), game.get("level"), game["standing"])
        for game in games
        if game.get("standing")
    )
    played = {rules for rules, _, _ in standings} or {"english"}
    solved = [each.summary["exercise"] for each in entries if each.kind == "progress"]
    endings = sum(exercise.startswith("ending/") for exercise in solved)
    return {
        "ratings": _ratings(entries),
        "levels": {
            rules: [
                {
                    "level": level,
                    "won": standings[rules, level, "won"],
                    "drawn": standings[rules, level, "drawn"],
                    "lost": standings[rules, level, "lost"],
                }
                for level in RIVALS
            ]
            for rules in RULES_NAMES
            if rules in played
        },
        "lessons": len({key.rpartition("/")[0] for key in events_of(entries, "lesson")}),
        "endings": endings,
        "problems": len(solved) - endings,
        "puzzles": _puzzles_progress(events_of(entries, "puzzle")),
        "can_erase": any(entry.kind != "game" for entry in entries),
    }


def _puzzles_progress(events: Events) -> PuzzlesProgress | None:
    if not events:
        return None
    from crownhead.app.puzzles.history import History

    history = History(events)
    return {"records": history.records(), "streak": history.streak()}
