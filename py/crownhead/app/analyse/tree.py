"""A game's tree as the page writes it out, and the ways to step about in it."""

from collections.abc import Iterator

from crownhead.app.screen import View
from crownhead.app.views import move_view
from crownhead.rules.game import Game, Node
from crownhead.rules.openings import opening_name


def written_order(root: Node) -> Iterator[Node | str]:
    """Yield the moves in PDN's order: each variation, in brackets, after the move it replaces."""
    waiting: list[Node | str] = [*root.children[:1]]
    while waiting:
        item = waiting.pop()
        yield item
        if isinstance(item, Node) and item.parent:
            waiting += item.children[:1]
            main, *others = item.parent.children
            for other in reversed(others) if item is main else ():
                waiting += ")", other, "("


def tree_view(game: Game) -> View:
    written = list(written_order(game.root))
    nodes = [item for item in written if isinstance(item, Node)]
    node = game.node
    return {
        "items": [_item(item) if isinstance(item, Node) else item for item in written],
        "current": nodes.index(node) if node.parent else None,
        "intro": game.root.comment,
        "comment": node.comment,
        "players": [game.tags[tag] for tag in ("Black", "White") if game.tags.get(tag)],
        "occasion": _occasion(game.tags),
        "result": result if (result := game.tags.get("Result")) != "*" else None,
        "opening": opening_name(node),
        "steps": [way for way in ("previous", "next", "up", "down") if neighbour(node, way)],
        "variation": any(n.parent and n is not n.parent.children[0] for n in node.line()),
    }


def _occasion(tags: dict[str, str]) -> str:
    """Return the event and its year, without the question marks that PDN has for the unknown."""
    event, year = tags.get("Event", "").strip("? "), tags.get("Date", "")[:4]
    return f"{event} {year}".strip() if year.isdecimal() and year not in event else event


def _item(node: Node) -> View:
    return {**move_view(node), "before": node.starting_comment, "comment": node.comment}


def neighbour(node: Node, direction: str) -> Node | None:
    """Step along the line, to either end of it, or `up` and `down` among a move's alternatives."""
    if direction in ("up", "down"):
        siblings = node.parent.children if node.parent else [node]
        index = siblings.index(node) + (1 if direction == "down" else -1)
        return siblings[index] if 0 <= index < len(siblings) else None
    backward = direction in ("previous", "first")
    reached = None
    while following := node.parent if backward else next(iter(node.children), None):
        reached = node = following
        if direction in ("previous", "next"):
            break
    return reached
