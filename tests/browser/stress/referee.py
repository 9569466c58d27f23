"""Holds every view that a tab's worker sends to the rules, and to the view before it."""

import json
from collections import Counter
from functools import lru_cache

from crownhead import Board

board_at = lru_cache(4096)(Board.from_fen)


@lru_cache(4096)
def played_out(board, moves):
    """Return the position after some moves. An illegal one raises."""
    return played_out(board, moves[:-1]).play(moves[-1]) if moves else board


def texts(moves):
    return tuple(move["text"] for move in moves)


def check_board(view):
    board = board_at(view["fen"], view["size"], view["rules"]["name"])
    assert view["pieces"] == {str(square): piece for square, piece in board.pieces().items()}
    assert set(texts(view["moves"])) in (set(), set(map(str, board.legal_moves())))
    routes = [list(move.path) for move in board.legal_moves()]
    routes += [route[:1] for route in routes]  # A hint may only circle the piece.
    for arrow in view["arrows"]:
        assert arrow["kind"] != "hint" or arrow["path"] in routes, "a hint for another position"
    return board


def check_ranking(board, analysis):
    ranked = {board.play(line["move"]) for line in analysis["lines"]}
    assert ranked <= {board.play(move) for move in board.legal_moves()}
    for line in analysis["lines"]:
        played_out(board, tuple(line["pv"]))


def game_of(screen, view):
    """Return what must outlive the worker: which game it is, and its moves."""
    match screen:
        case "play":
            return view["started"], texts(view["moves"])
        case "analyse":
            return view["link"], ()
        case "review":
            return texts(view["moves"]), ()
        case "practice" if "ending" in view:
            return view["ending"]["name"], texts(view["moves"])
        case "puzzles" if view["solving"] and not view["run"]:
            return view["solving"]["key"], view["solving"]["is_repeat"]
        case "lesson" if view["stage"]:
            return view["address"], ()
        case "collection" if view["problem"]:
            return view["problem"]["number"], texts(view["problem"]["moves"])
    return None


class Referee:
    def __init__(self):
        self.views, self.starts = {}, {}
        self.interruptions = Counter()
        self.last_opened = self.last_request = None
        self.heir = False
        """Whether a new worker has yet to show that it took over the game."""

    def hear(self, event):
        if event["type"] == "worker":
            self.heir = True
            return
        screen, request, view = event["screen"], event["request"], json.loads(event["view"])
        before, self.views[screen] = self.views.get(screen), view
        if (
            request != self.last_request
            and before
            and before.get("thinking", before.get("searching"))
        ):
            self.interruptions[request["intent"]] += 1
        self.last_request = request
        try:
            self._check(screen, request, before, view)
        except (AssertionError, ValueError) as error:
            error.add_note(f"after {request}\nbefore: {before}\nnow: {view}")
            raise

    def forget(self):
        """The tab is reloaded with requests unanswered, so its game may be any of theirs."""
        self.views.clear()

    def _check(self, screen, request, before, view):
        parts = [view.get(name) or {} for name in ("problem", "list", "finder", "table", "attempt")]
        # The editor may show any pieces, and says itself what is wrong with them.
        whole = [view] if (view.get("sketch") or {"is_possible": True})["is_possible"] else []
        for part in [*whole, *parts, *view.get("begun", {}).values()]:
            board = check_board(part["board"]) if "board" in part else None
            if part.get("analysis"):
                check_ranking(board, part["analysis"])
        if self.heir and before and screen == self.last_opened:
            assert game_of(screen, view) == game_of(screen, before), "the game was not kept"
        elif screen == "play":
            self._check_play(request, before, view)
        if request["intent"] == "open":
            self.last_opened = request["screen"]
        if screen == self.last_opened:  # The online screen speaks while others are shown too.
            self.heir = False

    def _check_play(self, request, before, view):
        moves, size, rules = texts(view["moves"]), view["setup"]["size"], view["setup"]["rules"]
        if view["ply"] == 0:
            self.starts[view["started"]] = view["board"]["fen"]
        if view["setup"]["opening"] != "position":
            start = Board(size, rules)
        elif view["started"] in self.starts:
            start = board_at(self.starts[view["started"]], size, rules)
        else:
            return
        assert played_out(start, moves[: view["ply"]]).fen() == view["board"]["fen"]
        goes_on = before and before["started"] == view["started"] and request["intent"] != "open"
        if goes_on and len(moves) > len(before["moves"]):
            assert moves[:-1] == texts(before["moves"])
            chosen_in = played_out(start, moves[:-1]).fen()
            assert before["thinking"] or request["args"].get("fen") == chosen_in, "a stray move"
