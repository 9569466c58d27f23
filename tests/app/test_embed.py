"""What the Embed dialog is offered, and the embeds that ask Python for help."""

import base64
import json
import zlib

import pytest

from crownhead import Board, Game
from crownhead.app.embed import EmbedScreen
from crownhead.app.host import Host
from crownhead.notation.link import link_params
from crownhead.notation.pdn import read_game

SHOT = '[FEN "B:W23,24,32:B6,10,15"] 1. 15-19 {Give one.} (1. 15-18? 23x14x7) 24x15 2. 10x19x26 *'


def offers(game):
    made = EmbedScreen(Host()).offers(link_params(game))
    return {kind: offer["attributes"] for kind, offer in made.items()}


def unpacked(text):
    version, encoded = text.split(".")
    assert version == "1"
    return json.loads(zlib.decompress(base64.b64decode(encoded)))


def opened(**params):
    screen = EmbedScreen(Host())
    screen.open(params)
    return screen.view()


def test_a_game_is_spelled_out_with_its_variations():
    replay = unpacked(offers(read_game(SHOT))["game"]["game"])
    steps = [(step["route"]["text"], step["back"]) for step in replay["steps"]]
    assert steps == [("15-19", 1), ("15-18", 2), ("23x14x7", 1), ("24x15", 3), ("10x19x26", 1)]
    assert replay["steps"][-1]["route"]["captures"] == [15, 23]
    assert replay["items"][0]["comment"] == "Give one."


def test_a_russian_man_is_crowned_in_passing():
    view = opened(pdn='[FEN "W:Wb6:Bc7,f6"] 1. b6:d8:g5 *', rules="russian")
    assert view["replay"]["rules"] == "russian"
    assert view["replay"]["steps"][0]["route"]["crowns"]


def test_a_puzzle_holds_the_main_line_and_not_a_refuted_try():
    attributes = offers(read_game(SHOT))["puzzle"]
    assert list(attributes) == ["solution"]
    first, last = unpacked(attributes["solution"])["turns"]
    (right,) = first["right"]
    assert (right["routes"], right["reply"]["text"], right["then"]) == (["15-19"], "24x15", 1)
    assert "15-18" in [move["text"] for move in first["moves"]]
    assert last["right"][0]["then"] is None


def test_a_move_marked_as_good_and_one_that_wins_at_once_are_right_too():
    def right(pdn):
        first, *_ = unpacked(offers(read_game(pdn))["puzzle"]["solution"])["turns"]
        return {route for move in first["right"] for route in move["routes"]}

    assert right(SHOT.replace("?", "!")) == {"15-19", "15-18"}
    assert right('[FEN "B:W18:B14,15"] 1. 14x23 *') == {"14x23", "15x22"}


def test_only_what_can_be_played_is_offered():
    assert offers(Game(Board(rules="russian")))["play"] == {"rules": "russian", "size": "8"}
    assert offers(Game(Board.from_fen("B:W32:B1")))["puzzle"] == {"fen": "B:W32:B1", "size": "8"}
    assert list(offers(Game(Board.from_fen("W:W:B1")))) == ["calculator", "game"]


@pytest.mark.parametrize(
    "params",
    [
        {"fen": "B:W23,24,32:B6,10,15", "solution": "15-19 24x15 10x26"},
        {"fen": "B:W23,24,32:B6,10,15", "pdn": "1. 15-19 24x15 2. 10x26 *"},
        {"pdn": SHOT},
    ],
)
def test_a_puzzles_moves_may_be_written_out(params):
    turns = opened(show="puzzle", **params)["solution"]["turns"]
    assert [turn["right"][0]["routes"] for turn in turns] == [["15-19"], ["10x19x26"]]


def test_an_illegal_move_is_refused_with_its_number():
    view = opened(pdn="1. 32-28 19-23 2. 28x19 14x23 3. 37-33 10-14 *", rules="international")
    assert (view["replay"], view["fault"]["values"]["at_move"]) == (None, 3)


@pytest.mark.parametrize(
    ("params", "code"),
    [
        ({"fen": "W:W2,22,29:B18,K19"}, "uncrowned_man"),
        ({"fen": "W:W:B1"}, "puzzle_over"),
        ({"fen": "W:W32,41:B5,37", "solution": "32-28 37x46"}, "square_needs_10"),
        ({"pdn": '[FEN "B:W32:B1"] *'}, "solution_empty"),
        ({"fen": "B:W32:B1", "goal": "lose"}, "bad_choice"),
        ({"fen": "B:W32:B1", "rules": "italian"}, "rules_name"),
    ],
)
def test_a_puzzle_that_cannot_be_played_is_refused(params, code):
    view = opened(show="puzzle", **params)
    assert (view["attempt"], view["fault"]["code"]) == (None, code)
