"""A set-up position, played out against the engine."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from crownhead.app.screen import View
from crownhead.app.views import arrow, board_view, moves_view, outcome_view, quiet_view
from crownhead.engine import Engine
from crownhead.rules.game import Game, Node
from crownhead.rules.move import Move
from crownhead.rules.side import Side

LIMIT: dict[str, Any] = {"time": 1.0}
PLIES_TO_HOLD = 20
"""A draw that is still proved after this many plies counts as held."""

_WINNERS = {"1-0": Side.BLACK, "0-1": Side.WHITE}
_WORTH = {"loss": -1, "draw": 0, "win": 1}


class Problem:
    """The Result tag sets the task: the solver takes the winner's side, or else the mover's."""

    def __init__(self, game: Game, number: int) -> None:
        self.game, self.number = game, number
        result = game.tags.get("Result", "")
        self.side = _WINNERS.get(result, game.root.board.turn)
        self.goal = "draw" if result == "1/2-1/2" else "win"
        self.shown = game.node
        self.wants_hint = False
        self._best: dict[Node, Move] = {}
        self._proved: dict[Node, int] = {}
        """What a position is worth to the solver, where the engine has proved it."""

    def play(self, move: str, fen: str) -> None:
        if self._is_solvers_turn() and fen == self.game.board.fen():
            self.shown, self.wants_hint = self.game.play(move), False

    def take_back(self) -> None:
        """Go back to before the solver's last move."""
        while self._has_moved():
            self.game.undo()
            if self.game.board.turn is self.side:
                break
        self.shown, self.wants_hint = self.game.node, False

    def think(self, engine: Engine) -> Iterator[bool]:
        """Answer the solver, then look for a hint. Yields whether there is something new."""
        while self.standing() not in ("solved", "failed"):
            node = self.game.node
            is_solvers = node.board.turn is self.side
            if is_solvers and node in self._best:
                return
            for analysis in engine.search(self.game, lines=1, **LIMIT):  # noqa: B007
                yield False
            best = analysis.lines[0]
            self._best[node] = best.move
            if best.verdict:
                self._proved[node] = _WORTH[best.verdict] * (1 if is_solvers else -1)
            if not is_solvers:
                self.shown = self.game.play(best.move)
                if best.verdict:
                    self._proved[self.shown] = self._proved[node]
            yield True

    def standing(self) -> str:
        goal = _WORTH[self.goal]
        if outcome := self.game.outcome:
            worth = {self.side: 1, None: 0}.get(outcome.winner, -1)
            return "solved" if worth >= goal else "failed"
        proved = self._proved.get(self.game.node)
        if proved is None:
            return "open"
        if proved < goal:
            return "refuted" if self._proved.get(self.game.root, goal) < goal else "slipped"
        held = self.goal == "draw" and self.game.node.ply >= PLIES_TO_HOLD
        return "solved" if held else "sound"

    def view(self) -> View:
        game, shown = self.game, self.shown
        movable = shown is game.node and self._is_solvers_turn()
        hint = self._best.get(shown) if self.wants_hint and movable else None
        return {
            "number": self.number,
            "title": game.tags.get("Event", ""),
            "goal": self.goal,
            "standing": self.standing(),
            "canTakeBack": self._has_moved(),
            "board": board_view(
                shown.board, shown.move, movable, [arrow(hint, "hint")] if hint else []
            ),
            "moves": moves_view(game),
            "ply": shown.ply,
            "turn": game.board.turn,
            "quiet": quiet_view(game),
            "outcome": outcome_view(game.outcome),
            "you": self.side,
        }

    def _is_solvers_turn(self) -> bool:
        return self.game.board.turn is self.side and self.standing() not in ("solved", "failed")

    def _has_moved(self) -> bool:
        return self.game.node.ply > (self.game.root.board.turn is not self.side)
