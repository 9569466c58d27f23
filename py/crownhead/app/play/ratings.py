"""The player's ratings against the matched opponent, kept as a log of how each game stands.

A game's last event is the one that counts. Deleting the game leaves its events.
"""

from typing import TypedDict

from crownhead.app.play.sitting import Sitting
from crownhead.app.storage.contents import rules_of, rules_summary
from crownhead.app.storage.progress import Events, Log
from crownhead.coach.rating import STRONGEST, WEAKEST, Rating, Result
from crownhead.rules.ruleset import Rules


class RatingView(TypedDict):
    points: int
    change: int | None
    """What the game did to the points, once it is over."""
    win: int
    loss: int
    """Like `win`, the change that such an end would bring."""
    is_helped: bool
    """Whether Undo or a hint has been used, after which only a loss counts."""
    is_settling: bool
    is_at_stake: bool
    """Whether the game would count as lost while it is left unfinished."""


def results(events: Events, rules: Rules) -> dict[str, Result]:
    """Return the results under a rule set by game, the oldest first."""
    found: dict[str, Result] = {}
    for key, event in events.items():
        game = key.rpartition("/")[0]
        found.pop(game, None)
        if event["score"] is not None and rules_of(event) == rules:
            if event["score"] not in (0, 0.5, 1) or not WEAKEST <= event["strength"] <= STRONGEST:
                raise ValueError(f"{key} is not a result")
            found[game] = Result(event["strength"], event["score"])
    return found


def rating(events: Events, rules: Rules) -> int:
    return Rating.of(results(events, rules).values()).points


def score(sitting: Sitting) -> float | None:
    """Return what a game counts for. Left while behind, it is a loss until it is finished."""
    side, outcome = sitting.setup.side, sitting.outcome
    if not sitting.counts:
        return None
    if outcome:
        return {None: 0.5, side: 1.0}.get(outcome.winner, 0.0)
    return 0.0 if sitting.is_behind else None


def note(log: Log, game: str, sitting: Sitting) -> None:
    """Add an event if the game's standing has changed."""
    if f"{game}/end" in log.events:
        return
    rules, points = sitting.setup.rule_set, score(sitting)
    event = {**rules_summary(rules), "strength": sitting.strength, "score": points}
    earlier = [each for key, each in log.events.items() if key.startswith(f"{game}/")]
    has_changed = event != earlier[-1] if earlier else points is not None
    if sitting.outcome and sitting.counts:
        log.add(f"{game}/end", event)
    elif has_changed:
        log.add(f"{game}/{len(earlier)}", event)


def rating_view(events: Events, game: str, sitting: Sitting) -> RatingView:
    played = results(events, sitting.setup.rule_set)
    own = played.get(game)
    is_rated = own is not None and sitting.outcome is not None
    others = list(played)
    if is_rated:  # A finished game met the rating of its day.
        others = others[: others.index(game)]
    before = Rating.of(played[each] for each in others if each != game)

    def change(score: float) -> int:
        return before.after(Result(sitting.strength, score)).points - before.points

    made = change(own.score) if own and is_rated else None
    return {
        "points": before.points + (made or 0),
        "change": made,
        "win": change(1),
        "loss": change(0),
        "is_helped": sitting.is_helped,
        "is_settling": before.is_settling,
        "is_at_stake": own is not None and not is_rated,
    }
