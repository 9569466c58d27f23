"""A position, or a whole game, as the parameters of an address.

`fen` and `size` give the position shown. `game` is a format version, a dot, and deflated JSON in
URL-safe base64. Its `tree` walks the game depth first: text is a move, a number steps back that
many plies, and an object annotates the place reached.
"""

import base64
import json
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

from crownhead.errors import CrownheadError, excerpt
from crownhead.rules.board import Board
from crownhead.rules.game import Game, Node

VERSION = 1
MAX_BYTES = 1_000_000
MAX_STEPS = 20_000


class LinkError(CrownheadError):
    """A link that holds no game which can be read."""


def link_params(game: Game) -> dict[str, str]:
    params = {"fen": game.board.fen(), "size": str(game.board.size)}
    root = game.root
    if root.children or root.comment or game.tags:
        record = {"fen": root.board.fen(), "tags": game.tags, "tree": list(_walk(game))}
        packed = zlib.compress(json.dumps(record, separators=(",", ":")).encode())
        params["game"] = f"{VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    return params


def linked_game(params: Mapping[str, str]) -> Game:
    """Read what `link_params` wrote. A `fen` that has been changed since outranks the game."""
    text = params.get("size") or "8"
    if text not in ("8", "10"):
        raise LinkError(
            "board_size", "the board size must be 8 or 10, not {size}", size=excerpt(text)
        )
    size = int(text)
    board = Board.from_fen(params["fen"], size) if params.get("fen") else None
    if "game" in params:
        game = _unpack(params["game"], size)
        if board is None or board == game.board:
            return game
    return Game(board or Board(size))


def _walk(game: Game) -> Iterator[str | int | dict[str, Any]]:
    waiting, ply = [game.root], 0
    while waiting:
        node = waiting.pop()
        if node.move:
            if back := ply - node.ply + 1:
                yield back
            yield str(node.move)
        notes = {
            "comment": node.comment,
            "before": node.starting_comment,
            "nags": node.nags,
            "here": node is game.node,
        }
        if any(notes.values()):
            yield {name: note for name, note in notes.items() if note}
        ply = node.ply
        waiting += reversed(node.children)


def _unpack(text: str, size: int) -> Game:
    version, _, encoded = text.partition(".")
    if version.isdecimal() and version != str(VERSION):
        raise LinkError("link_newer", "this link was made by a newer version of Crownhead")
    try:
        data = zlib.decompressobj().decompress(base64.urlsafe_b64decode(encoded + "=="), MAX_BYTES)
        if len(data) < MAX_BYTES and len((record := json.loads(data))["tree"]) <= MAX_STEPS:
            return _replay(record, size)
    except Exception as error:  # A link is outside input, so anything in it may be wrong.
        raise LinkError("link_damaged", "this link is damaged or cut short") from error
    raise LinkError("link_too_long", "this link holds too large a game")


def _replay(record: Any, size: int) -> Game:
    tags = {name: str(value) for name, value in record["tags"].items()}
    game = Game(Board.from_fen(record["fen"], size), tags)
    line: list[Node] = [game.root]
    for step in record["tree"]:
        node = line[-1]
        if isinstance(step, str):
            line.append(node.add(step))
        elif isinstance(step, int):
            del line[-step:]
        else:
            node.comment = str(step.get("comment", ""))
            node.starting_comment = str(step.get("before", ""))
            node.nags = [int(nag) for nag in step.get("nags", ())]
            if step.get("here"):
                game.node = node
    return game
