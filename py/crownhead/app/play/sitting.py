"""One game on this device, with who plays it and how it began and ended."""

from __future__ import annotations

import random
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Final, Literal

from crownhead import Board, Game, Move, Outcome, Side
from crownhead.app.clocks import NO_CLOCK, read_clock
from crownhead.app.views import bad_choice
from crownhead.coach.matched import material_lead
from crownhead.coach.rating import FIRST_RATING
from crownhead.engine.levels import MAN, Level
from crownhead.rules.clock import Clock
from crownhead.rules.ruleset import Rules

HINTS = 3
BALLOT_PLIES = 3
MATCHED: Final = "matched"
Rival = Level | Literal["matched"]
RIVALS: tuple[Rival, ...] = (MATCHED, *Level)


class Mode(StrEnum):
    CPU = "cpu"
    TWO = "two"


class Opening(StrEnum):
    STANDARD = "standard"
    BALLOT = "ballot"
    POSITION = "position"


@dataclass(frozen=True)
class Setup:
    """The choices made before a game. `level` and `side`, the player's, matter against the CPU."""

    mode: Mode = Mode.CPU
    level: Rival = MATCHED
    side: Side = Side.BLACK
    size: int = 8
    opening: Opening = Opening.STANDARD
    rules: str = "english"
    mirrored: bool = False
    """Like `light`, this shows a set-up position as it stands on the player's own board."""
    light: bool = False
    clock: str = NO_CLOCK

    @property
    def rule_set(self) -> Rules:
        return Rules.of(self.rules, self.size)

    @property
    def is_matched(self) -> bool:
        return self.mode is Mode.CPU and self.level == MATCHED

    def under(self, rules: Rules) -> Setup:
        """Change the rules. A player who moved first still does."""
        swaps = rules.first_mover is not self.rule_set.first_mover
        side = self.side.opponent if swaps else self.side
        return replace(self, rules=rules.name, size=rules.size, side=side)


@dataclass
class Sitting:
    setup: Setup
    game: Game
    started: int = field(default_factory=lambda: time.time_ns() // 1_000_000)
    hints_used: int = 0
    hint: Move | None = None
    settled: Outcome | None = None  # by resignation, agreement or time, rather than on the board
    has_undone: bool = False
    has_undone_deficit: bool = False
    """Whether the player was behind when they took a move back, against the matched opponent."""
    has_changed_rules: bool = False
    """Whether a game against the matched opponent went on under other rules than it began."""
    strength: int = FIRST_RATING
    """The rating that the matched opponent plays at."""
    clock: Clock | None = field(init=False)
    """It stands until a player moves, in a new game and in one that is taken up again."""

    def __post_init__(self) -> None:
        control = read_clock(self.setup.clock)
        self.clock = Clock.set_to(control) if control else None

    @classmethod
    def begin(cls, setup: Setup, position: Board | None = None, ballot: str = "") -> Sitting:
        """Start from the position, if one is given, or else as the setup says.

        A ballot is given by its three moves, or else drawn at random.
        """
        if position is not None:
            return cls(replace(setup, opening=Opening.POSITION), Game(position))
        game, setup = Game(Board(rules=setup.rule_set)), replace(setup, mirrored=False, light=False)
        if setup.opening is not Opening.BALLOT or not setup.rule_set.has_ballots:
            return cls(replace(setup, opening=Opening.STANDARD), game)
        for move in _ballot_moves(ballot):
            game.play(move)
        return cls(setup, game)

    @property
    def outcome(self) -> Outcome | None:
        return self.settled or self.game.outcome

    @property
    def why_uncounted(self) -> Literal["position", "rules", "help"] | None:
        """Why a game against the computer stays out of the record and the rating, if it does."""
        if self.setup.mode is Mode.CPU and self.setup.opening is Opening.POSITION:
            return "position"
        if self.has_changed_rules:
            return "rules"
        # Help forfeits a win, but is no way out of a loss.
        is_spared = self.outcome and self.outcome.winner is not self.setup.side.opponent
        return "help" if self.is_helped and is_spared else None

    @property
    def is_helped(self) -> bool:
        return self.setup.is_matched and (self.has_undone or self.hints_used > 0)

    @property
    def is_behind(self) -> bool:
        """Whether the player is a man down against the matched opponent, or has undone that."""
        if not (self.setup.is_matched and self.counts):
            return False
        return self.has_undone_deficit or material_lead(self.game.board, self.setup.side) <= -MAN

    @property
    def counts(self) -> bool:
        return self.setup.mode is Mode.CPU and not self.why_uncounted

    @property
    def position(self) -> Board | None:
        """The position that the game was set up from, if it did not start from the opening."""
        return self.game.root.board if self.setup.opening is Opening.POSITION else None

    @property
    def computer_to_move(self) -> bool:
        return self.outcome is None and not self.is_human(self.game.board.turn)

    @property
    def human_to_move(self) -> bool:
        return self.outcome is None and self.is_human(self.game.board.turn)

    @property
    def underway(self) -> bool:
        """Whether there is anything to lose by starting afresh."""
        has_history = self.outcome or self.hints_used or self.has_undone_deficit
        return bool(has_history) or self._last_human_ply() is not None

    @property
    def in_progress(self) -> bool:
        return self.underway and self.outcome is None

    @property
    def can_undo(self) -> bool:
        return self.outcome is None and self._last_human_ply() is not None

    @property
    def can_hint(self) -> bool:
        wanted = self.setup.mode is Mode.CPU and self.human_to_move and self.hint is None
        return wanted and self.hints_used < HINTS

    @property
    def undo_unrates(self) -> bool:
        """Taking back the player's only move just starts the game afresh, unless it lost a man."""
        return self._may_gain and (len([*self._human_plies()]) > 1 or self.is_behind)

    @property
    def hint_unrates(self) -> bool:
        return self._may_gain and self._has_choice()

    @property
    def _may_gain(self) -> bool:
        return self.setup.is_matched and self.counts and not self.is_helped

    @property
    def is_paused(self) -> bool:
        is_begun = self.outcome is None and self._last_human_ply() is not None
        return self.clock is not None and self.clock.running is None and is_begun

    def is_human(self, side: Side) -> bool:
        return self.setup.mode is Mode.TWO or side is self.setup.side

    def play(self, move: Move | str) -> None:
        """Make a move, unless it comes after the flag has fallen."""
        if self.call_flag():
            return
        mover = self.game.board.turn
        self.game.play(move)
        self.hint = None
        if self.clock and (self.clock.running or self.is_human(mover)):
            if self.clock.running:  # A move on a standing clock has cost nothing, so earns nothing.
                self.clock.press(mover, time.time())
            self.run_clock()

    def undo(self) -> None:
        """Take back a player's last move, and the computer's answer if it has come."""
        if self.call_flag():
            return
        ply, self.has_undone_deficit = self._last_human_ply(), self.is_behind
        while ply is not None and self.game.node.ply >= ply:
            self.game.undo()
        self.hint, self.has_undone = None, self.underway
        self.has_changed_rules &= self.underway
        if self.clock and self._last_human_ply() is None:
            self.clock = Clock.set_to(self.clock.control)
        elif not self.is_paused:
            self.run_clock()

    def run_clock(self) -> None:
        if self.clock:
            self.clock.run(None if self.outcome else self.game.board.turn, time.time())

    def stop_clock(self) -> None:
        if self.clock and not self.call_flag():
            self.clock.run(None, time.time())

    def charge(self, ply: int, left: float) -> None:
        """Take off the time that had gone on the move in hand, if the game is still at that ply."""
        if self.clock and ply == self.game.node.ply and self.outcome is None:
            turn = self.game.board.turn
            self.clock.banked[turn] = min(self.clock.banked[turn], max(0.0, left))

    def call_flag(self) -> bool:
        """End the game if the side to move is out of time, and say whether it is."""
        if not self.clock or time.time() < self.clock.flag_falls_at():
            return False
        self._end(self.game.board.turn.opponent, "time")
        return True

    def give_hint(self, move: Move) -> None:
        """Show a move. It costs one of the game's hints, unless it is the only move."""
        self.hint = move
        self.hints_used += self._has_choice()

    def settle(self, winner: Side | None, reason: str) -> None:
        """End the game, unless it is over already."""
        if self.outcome is None and not self.call_flag():
            self._end(winner, reason)

    def go_on_under(self, rules: Rules) -> bool:
        """Make jumps optional or compulsory. Return False if the rules or the moves forbid it.

        Neither rule set's rating fits a game under both. That is no way out of a loss, so a player
        who is behind must leave the game instead.
        """
        before = self.setup.rule_set
        if rules == before:
            return True
        is_akin = before._replace(name=rules.name, may_decline=rules.may_decline) == rules
        if not is_akin or self.is_behind:
            return False
        game = Game(Board.from_fen(self.game.root.board.fen(), rules=rules))
        for move in self.game.moves:
            if move not in game.board.legal_moves():
                return False
            game.play(move)
        self.game, self.hint = game, None
        self.setup = replace(self.setup, rules=rules.name)
        self.has_changed_rules = self.setup.is_matched and self.underway
        return True

    def _end(self, winner: Side | None, reason: str) -> None:
        self.settled, self.hint = Outcome.under(self.setup.rule_set, winner, reason), None
        self.run_clock()

    def _has_choice(self) -> bool:
        return len(self.game.board.distinct_moves()) > 1

    def _last_human_ply(self) -> int | None:
        return next(self._human_plies(), None)

    def _human_plies(self) -> Iterator[int]:
        """The latest first."""
        given = BALLOT_PLIES if self.setup.opening is Opening.BALLOT else 0
        node = self.game.node
        while node.parent is not None and node.ply > given:
            if self.is_human(node.parent.board.turn):
                yield node.ply
            node = node.parent


def _ballot_moves(text: str) -> tuple[str, ...]:
    from crownhead.rules.ballots import ballots

    if not text:
        return random.choice([ballot for ballot in ballots() if ballot.accepted]).moves
    moves = tuple(text.split())
    if moves not in (ballot.moves for ballot in ballots()):
        raise bad_choice("ballot", text)
    return moves
