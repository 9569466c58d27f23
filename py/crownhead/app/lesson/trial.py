"""One go at a task. A wrong move is punished on the board, and then taken back."""

import asyncio
from collections.abc import Callable
from time import monotonic

from crownhead.app.host import Host
from crownhead.app.lesson.judge import Assessment, Judge
from crownhead.app.lesson.views import Reason, TrialState, TrialView, WhyView
from crownhead.app.views import Arrow, arrow, board_view
from crownhead.coach.lessons.exercise import Exercise, Step
from crownhead.rules.move import Move

REPLY_SECONDS = 0.6
"""Long enough for a beginner to follow a line move by move."""


class Trial:
    def __init__(self, host: Host, exercise: Exercise) -> None:
        self.exercise = exercise
        self.is_helped = False
        """Whether a hint or a wrong move has shown the way."""
        self._judge = Judge(host, exercise)
        self._moves: list[Move] = []
        self._steps = [exercise.start]
        self._assessed: dict[int, Assessment] = {}
        """By the number of moves played."""
        self._mistake: int | None = None
        """How many moves came before the wrong one."""
        self._wants_hint = self._lacks_tables = False

    @property
    def step(self) -> Step:
        return self._steps[-1]

    def played(self) -> list[Move]:
        """Return the moves without the refutation, which is worked out anew after a reload."""
        return self._moves[: None if self._mistake is None else self._mistake + 1]

    def replay(self, moves: list[str]) -> None:
        for move in moves:
            self._push(self.step.board.legal(move))

    def play(self, move: str, fen: str) -> None:
        if self.state() == "yours" and fen == self.step.board.fen():
            self.replay([move])

    def hint(self) -> None:
        if self.state() == "yours":
            self._wants_hint = self.is_helped = True

    def retry(self) -> None:
        """Take back the wrong move, or ask again for the tables."""
        self._go_back(len(self._moves) if self._mistake is None else self._mistake)

    def restart(self) -> None:
        self._go_back(0)

    async def think(self, redraw: Callable[[], None]) -> None:
        """Judge and answer, until the player has something to do."""
        while True:
            began = monotonic()
            await self._assess()
            redraw()
            if not (reply := self._reply()):
                return
            await asyncio.sleep(began + REPLY_SECONDS - monotonic())
            self._push(reply)
            redraw()

    def state(self) -> TrialState:
        if self._lacks_tables:
            return "unavailable"
        if self._mistake is not None:
            return "wrong" if self._latest() and not self._reply() else "refuting"
        if self.exercise.result(self.step) is not None:
            return "solved" if self._latest() else "waiting"
        if not self.exercise.is_players_turn(self.step):
            return "waiting"
        # With no reply to wait for, a move must still be judged before the next is made.
        return (
            "waiting" if self.exercise.is_solo and self._moves and not self._latest() else "yours"
        )

    def view(self) -> TrialView:
        exercise, step, state, latest = self.exercise, self.step, self.state(), self._latest()
        last = self._moves[-1] if self._moves else None
        hint = latest.move if latest and self._wants_hint else None
        hints = [arrow(hint, "hint")] if hint else []
        arrows = self._blame() if state == "wrong" else hints
        is_collecting = exercise.task.goal == "collect"
        return {
            "board": board_view(step.board, last, state == "yours", arrows),
            "state": state,
            "goal": exercise.task.goal,
            "stars": sorted(step.stars),
            "zone": [] if is_collecting else sorted(exercise.marks),
            "moves_left": step.moves_left,
            "plies": len(self._moves),
            "hint": str(hint) if hint else None,
            "is_detour": self._is_detour(),
            "why": self._why() if state == "wrong" else None,
        }

    def _push(self, move: Move) -> None:
        self._steps.append(self.exercise.after(self.step, move))
        self._moves.append(move)
        self._wants_hint = False

    def _go_back(self, plies: int) -> None:
        del self._moves[plies:], self._steps[plies + 1 :]
        self._assessed = {at: found for at, found in self._assessed.items() if at <= plies}
        self._mistake, self._wants_hint, self._lacks_tables = None, False, False

    def _latest(self) -> Assessment | None:
        return self._assessed.get(len(self._moves))

    async def _assess(self) -> None:
        assessment = self._latest() or await self._judge.assess(self.step, self._moves)
        self._lacks_tables = not assessment
        if assessment:
            self._assessed[len(self._moves)] = assessment
            if assessment.slip and self._mistake is None:
                self._mistake, self.is_helped = self._last_own_move(), True

    def _last_own_move(self) -> int:
        turns = map(self.exercise.is_players_turn, self._steps[:-1])
        return max((at for at, is_own in enumerate(turns) if is_own), default=0)

    def _reply(self) -> Move | None:
        """Return the move that is made for the player to watch, if one is due."""
        exercise, step, latest = self.exercise, self.step, self._latest()
        if not latest or not latest.move:
            return None
        if self._mistake is None:
            is_due = exercise.result(step) is None and not exercise.is_players_turn(step)
            return latest.move if is_due else None
        if exercise.is_solo or exercise.task.goal == "take":
            return None
        # A refutation goes on until the captures are over, and a defence until it is broken.
        is_first = len(self._moves) == self._mistake + 1
        lasts = exercise.task.goal == "guard" and exercise.result(step) is None
        return latest.move if is_first or lasts or latest.move.captures else None

    def _is_detour(self) -> bool:
        """Whether the player's last move kept the win but brought it no nearer."""
        at = self._last_own_move()
        before, after = (self._assessed.get(plies) for plies in (at, at + 1))
        if not (before and after and before.moves_to_win and after.moves_to_win):
            return False
        return not self.exercise.is_defence and after.moves_to_win >= before.moves_to_win

    def _blame(self) -> list[Arrow]:
        missed = self._judge.lookahead.missed_stars(self.step) if self.exercise.is_solo else ()
        rings: list[Arrow] = [{"path": (star,), "kind": "bad"} for star in sorted(missed)]
        return rings or [arrow(self._moves[-1], "bad")]

    def _why(self) -> WhyView:
        assert self._mistake is not None
        move, *line = map(str, self._moves[self._mistake :])
        reason, count = self._reason(self._mistake)
        return {"reason": reason, "move": move, "line": " ".join(line), "count": count}

    def _reason(self, mistake: int) -> tuple[Reason, int]:
        exercise, board = self.exercise, self.step.board
        goal, gained = exercise.task.goal, exercise.gained(board)
        slip = next(found.slip for found in self._assessed.values() if found.slip)
        if slip == "loss" and not board.legal_moves():
            return "lost", 0
        if slip != "missed":
            return slip, 0
        if goal == "take":
            return ("too_few", gained) if gained else ("no_jump", 0)
        if goal == "collect":
            return "last_star" if self.step.moves_left == 0 else "star", 0
        if goal == "guard" and exercise.has_crowned(board, exercise.side.opponent):
            return "crowned", 0
        if gained < 0:
            return "loses", -gained
        if goal == "crown":
            return "no_king", 0
        if goal == "gain" and any(move.captures for move in self._moves[mistake:]):
            return ("too_little", gained) if gained else ("even", 0)
        return "escapes" if goal in ("win", "evict") else "no_gain", 0
