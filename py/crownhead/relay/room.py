"""Two seats and their game: every rule of online play, with no input or output."""

import math
from dataclasses import dataclass, field
from functools import cached_property

from crownhead.errors import CrownheadError
from crownhead.relay.settings import Limits
from crownhead.rules.board import Board
from crownhead.rules.clock import Clock
from crownhead.rules.game import Node, Outcome, OutcomeView
from crownhead.rules.ruleset import Rules
from crownhead.rules.side import Side

Player = int | str
"""An account, or for a guest the hash of their token."""

CALLED_OFF = Outcome(None, "called_off")


@dataclass
class Seat:
    key: str
    """The hash of the token that took the seat."""
    account: int | None = None
    name: str | None = None
    rating: int | None = None
    change: int | None = None
    away_since: float | None = None
    """None while the player is connected. After a restart it lies ahead, by the grace."""
    ready: bool = True
    """Whether the player is connected with a board that can take a move."""

    @property
    def player(self) -> Player:
        return self.key if self.account is None else self.account


@dataclass
class Room:
    id: str
    size: int
    fen: str
    seats: dict[Side, Seat]
    clock: Clock | None
    touched: float
    random: bool = False
    """Whether the relay paired this game. A rematch is the players' own choice, so it is not."""
    game: int = 1
    moves: list[str] = field(default_factory=list)
    offer: Side | None = None
    """Who offers a draw, or once the game is over, a rematch."""
    outcome: Outcome | None = None
    rules: str = "english"
    ended_unseen: bool = False
    """Whether a player was away at the end of the last game, and may come back for its result."""

    @property
    def rule_set(self) -> Rules:
        return Rules.of(self.rules, self.size)

    @cached_property
    def _position(self) -> Node:
        position = Node(Board.from_fen(self.fen, rules=self.rule_set))
        for move in self.moves:
            position = _advanced(position, move)
        return position

    @property
    def waiting(self) -> bool:
        return len(self.seats) < 2

    @property
    def playing(self) -> bool:
        return not self.waiting and self.outcome is None

    @property
    def both_moved(self) -> bool:
        """Until then a game counts for nothing, as a player may never have seen it."""
        return len(self.moves) >= 2

    @property
    def rated(self) -> bool:
        signed_in = all(seat.account is not None for seat in self.seats.values())
        return self.random and signed_in and (self.both_moved or self.outcome is None)

    @property
    def turn(self) -> Side:
        return self._position.board.turn

    def side_of(self, identities: set[Player]) -> Side | None:
        return next((side for side, seat in self.seats.items() if seat.player in identities), None)

    def validate(self, room_id: str) -> None:
        """Raise `ValueError` unless play can go on from what was stored."""
        turn = self.turn  # This replays the moves.
        if self.id != room_id or not self.seats:
            raise ValueError("it has another ID, or no seat")
        running = turn if self.playing else None
        if self.clock and (self.clock.banked.keys() != set(Side) or self.clock.running != running):
            raise ValueError("its clock does not fit its game")

    def become(self, other: "Room") -> None:
        self.__dict__ = other.__dict__

    def admit(self, seat: Seat, now: float, limits: Limits) -> None:
        """Fill the second seat, which starts the game."""
        (host,) = self.seats
        self.seats[host.opponent] = seat
        self._start(now, limits)

    def play(self, side: Side, ply: int, text: str, now: float, limits: Limits) -> None:
        """Play the move that follows the first `ply` moves. A resend does nothing."""
        if ply < len(self.moves):
            return
        self._require_play()
        if side != self.turn or ply > len(self.moves):
            raise CrownheadError("not_your_turn", "it is not your turn")
        move = str(self._position.board.parse_move(text))
        self._position = _advanced(self._position, move)
        self.moves.append(move)
        self.touched = now
        if self.offer == side.opponent:
            self.offer = None
        if self.clock:
            self.clock.press(side, now)
            away_since = self.seats[side.opponent].away_since
            if away_since is not None and away_since > now:  # Not yet back after a restart.
                self.clock.hold(now, away_since - now)
        if outcome := self._position.outcome:
            self._finish(outcome, now)
        self._await_first_move(now, limits)

    def resign(self, side: Side, now: float) -> None:
        self._require_play()
        self._cut_short(Outcome(side.opponent, "resignation"), now)

    def call_off(self, now: float) -> None:
        """Unlike a resignation, this loses nothing if the opponent's move overtakes it."""
        self._require_play()
        if self.both_moved:
            raise CrownheadError("both_moved", "both players have moved, so the game goes on")
        self._finish(CALLED_OFF, now)

    def draw(self, side: Side, now: float) -> None:
        """Offer a draw, or accept the opponent's offer."""
        self._require_play()
        if self.offer == side.opponent:
            self._cut_short(Outcome(None, "agreement"), now)
        else:
            self.offer = side

    def decline(self, side: Side) -> None:
        if self.offer == side.opponent:
            self.offer = None

    def claim(self, side: Side, now: float, limits: Limits) -> None:
        self._require_play()
        away_since = self.seats[side.opponent].away_since
        if away_since is None or now < away_since + limits.claim:
            raise CrownheadError("claim_too_early", "your opponent may still come back")
        self._cut_short(Outcome(side, "abandonment"), now)

    def rematch(self, side: Side, now: float, limits: Limits) -> None:
        """Offer a new game with colours swapped, or accept the opponent's offer."""
        if self.outcome is None:
            raise CrownheadError("game_not_over", "the game is not over")
        if self.offer != side.opponent:
            self.offer = side
            return
        self.seats = {colour.opponent: seat for colour, seat in self.seats.items()}
        for seat in self.seats.values():
            seat.change = None
        self.clock = self.clock and Clock.set_to(self.clock.control)
        self.game += 1
        self.moves, self.offer, self.outcome, self.random = [], None, None, False
        self._position = Node(Board.from_fen(self.fen, rules=self.rule_set))
        self._start(now, limits)

    def deadline(self, limits: Limits) -> float:
        """When a game ends, or any other room expires, unless something happens first."""
        if not self.playing:
            return self.touched + (limits.idle_game if self.ended_unseen else limits.idle_room)
        return min(self.touched + limits.idle_game, self._flag_falls_at())

    def check_time(self, now: float, limits: Limits) -> None:
        if self.playing and now >= self.deadline(limits):
            reason = "time" if now >= self._flag_falls_at() else "abandonment"
            self._cut_short(Outcome(self.turn.opponent, reason), now)

    def arrive(self, side: Side, now: float, limits: Limits, *, ready: bool = True) -> None:
        seat = self.seats[side]
        was_ready, seat.ready, seat.away_since = seat.ready, ready, None
        if self.clock and ready and not was_ready:
            self.clock.release(side, now)
        if side == self.turn and was_ready:
            self._await_first_move(now, limits)

    def depart(self, side: Side, now: float, limits: Limits, *, excused: bool = False) -> None:
        """A player is `excused` if the relay cut them off, and then has the grace to return."""
        seat = self.seats[side]
        seat.ready, seat.away_since = False, now + limits.grace if excused else now
        if excused:
            self.excuse(side, now, limits)
        if side == self.turn:
            self._await_first_move(now, limits)

    def excuse(self, side: Side, now: float, limits: Limits) -> None:
        """Hold the clock of a player whom the relay has kept from moving."""
        if self.clock and self.clock.running == side:
            self.clock.hold(now, limits.grace)

    def summary(self, side: Side) -> dict[str, object] | None:
        """What a player has left unfinished here, if anything."""
        if self.outcome is None:
            state = "waiting" if self.waiting else "playing"
        elif self.offer:
            state = "rematch_sent" if self.offer == side else "rematch_received"
        else:
            return None
        opponent = self.seats.get(side.opponent)
        return {
            "room": self.id,
            "game": self.game,
            "rules": self.rules,
            "size": self.size,
            "state": state,
            "random": self.random,
            "opponent": opponent and opponent.name,
        }

    def view(
        self, side: Side, now: float, patience: float, *, standing: bool = False
    ) -> dict[str, object]:
        return {
            "type": "room",
            "room": self.id,
            "game": self.game,
            "rules": self.rules,
            "size": self.size,
            "fen": self.fen,
            "moves": self.moves,
            "you": side,
            "players": {
                colour: _player_view(seat, now, patience) for colour, seat in self.seats.items()
            },
            "clock": self.clock and self.clock.view(now, standing=standing),
            "rated": self.rated,
            "offer": self.offer,
            "outcome": self.outcome and _outcome_view(self.outcome, self.rule_set),
        }

    def _start(self, now: float, limits: Limits) -> None:
        self.touched = now
        for seat in self.seats.values():
            if seat.away_since is not None:
                seat.away_since = now  # Time away before the game counts towards no claim.
        if self.clock:
            self.clock.run(self.turn, now)
        self._await_first_move(now, limits)

    def _is_awaited(self) -> bool:
        """Whether the side to move has yet to move, and cannot."""
        return self.playing and not self.both_moved and not self.seats[self.turn].ready

    def _await_first_move(self, now: float, limits: Limits) -> None:
        if self.clock and self._is_awaited():
            self.clock.hold(now, limits.no_show)
            self.clock.refill(self.turn)  # A dead connection is only noticed later.

    def _flag_falls_at(self) -> float:
        if self.clock is None:
            return math.inf
        return self.clock.since if self._is_awaited() else self.clock.flag_falls_at()

    def _cut_short(self, outcome: Outcome, now: float) -> None:
        self._finish(outcome if self.both_moved else CALLED_OFF, now)

    def _finish(self, outcome: Outcome, now: float) -> None:
        self.outcome, self.offer, self.touched = outcome, None, now
        is_anyone_away = any(seat.away_since is not None for seat in self.seats.values())
        self.ended_unseen = is_anyone_away and self.both_moved
        if self.clock:
            self.clock.run(None, now)

    def _require_play(self) -> None:
        if not self.playing:
            raise CrownheadError("not_playing", "no game is being played in this room")


def _advanced(position: Node, move: str) -> Node:
    """Play a move, and forget the positions that can no longer come again."""
    node = position.add(move)
    node.remove()  # With only its link to the parent, it needs no garbage collector.
    if not node.quiet_plies:
        node.parent = None
    return node


def _outcome_view(outcome: Outcome, rules: Rules) -> OutcomeView:
    view = Outcome.under(rules, *outcome).as_json()
    return {**view, "result": "*"} if outcome == CALLED_OFF else view


def _player_view(seat: Seat, now: float, patience: float) -> dict[str, object]:
    away = seat.away_since
    return {
        "name": seat.name,
        "rating": seat.rating,
        "change": seat.change,
        "claim_in": None if away is None else round(max(0.0, away + patience - now), 3),
    }
