"""The relay's move lists as games: to show, to keep, and to hand to another screen."""

import time
from collections.abc import Iterable, Mapping

from crownhead.app.online.messages import PastGame, Room
from crownhead.app.storage.contents import keep_online_game, rules_of
from crownhead.app.storage.library import Library
from crownhead.app.views import Link
from crownhead.notation.link import link_params
from crownhead.rules.board import Board
from crownhead.rules.game import Game, Outcome
from crownhead.rules.side import Side


def replayed(record: Room | PastGame, then: Iterable[str] = ()) -> Game:
    game = Game(Board.from_fen(record["fen"], rules=rules_of(record)))
    for move in (*record["moves"], *then):
        game.play(move)
    return game


def is_called_off(room: Room) -> bool:
    return room["outcome"] is not None and room["outcome"]["result"] == "*"


def keep(library: Library, room: Room) -> None:
    """Keep a room's game if it has a result."""
    if (ended := room["outcome"]) and not is_called_off(room):
        outcome = _outcome(room, ended["winner"], ended["reason"])
        id = f"{room['room']}-{room['game']}"
        keep_online_game(library, id, _room_game(room), outcome, Side(room["you"]))


def room_game_link(room: Room) -> Link:
    return link_params(_room_game(room)) | {"side": room["you"]}


def past_game_link(past: PastGame, your_name: str | None) -> Link:
    you = Side(past["side"])
    names = {you: your_name, you.opponent: past["opponent"]}
    result = _outcome(past, past["winner"], past["reason"]).result
    return link_params(_tagged(past, names, result, past["finished"])) | {"side": you}


def _outcome(record: Room | PastGame, winner: Side | None, reason: str) -> Outcome:
    return Outcome.under(rules_of(record), winner and Side(winner), reason)


def _room_game(room: Room) -> Game:
    names = {side: player["name"] for side, player in room["players"].items()}
    return _tagged(room, names, room["outcome"]["result"] if room["outcome"] else "*", time.time())


def _tagged(
    record: Room | PastGame, names: Mapping[Side, str | None], result: str, finished: float
) -> Game:
    game = replayed(record)
    game.tags = {
        "Event": "Online game",
        "Date": time.strftime("%Y.%m.%d", time.localtime(finished)),
        **{side.title(): name for side in Side if (name := names.get(side))},
        "Result": result,
    }
    return game
