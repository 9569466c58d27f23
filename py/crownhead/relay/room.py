"""Two seats and their game: every rule of online play, with no input or output."""

from dataclasses import dataclass, field
from functools import cached_property

from crownhead.errors import CrownheadError
from crownhead.relay.clock import Clock
from crownhead.rules.board import Board
from crownhead.rules.game import Game, Outcome
from crownhead.rules.side import Side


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

    def belongs_to(self, key: str, account: int | None) -> bool:
        """A guest's seat follows the token; a signed-in player's follows the account."""
        return self.key == key if self.account is None else self.account == account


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

    @cached_property
    def _position(self) -> Game:
        position = Game(Board.from_fen(self.fen, self.size))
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
    def rated(self) -> bool:
        """Both are signed in, and the game did not end before both had moved."""
        called_off = self.outcome is not None and len(self.moves) < 2
        signed_in = all(seat.account is not None for seat in self.seats.values())
        return self.random and signed_in and not called_off

    @property
    def turn(self) -> Side:
        return self._position.board.turn

    def side_of(self, key: str, account: int | None) -> Side | None:
        owned = (side for side, seat in self.seats.items() if seat.belongs_to(key, account))
        return next(owned, None)

    def admit(self, seat: Seat, now: float, grace: float) -> None:
        """Fill the second seat, which starts the game."""
        (host,) = self.seats
        self.seats[host.opponent] = seat
        self._start(now, grace)

    def play(self, side: Side, ply: int, text: str, now: float) -> None:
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
            self.finish(outcome, now)

    def resign(self, side: Side, now: float) -> None:
        self._require_play()
        self.finish(Outcome(side.opponent, "resignation"), now)

    def draw(self, side: Side, now: float) -> None:
        """Offer a draw, or accept the opponent's offer."""
        self._require_play()
        if self.offer == side.opponent:
            self.finish(Outcome(None, "agreement"), now)
        else:
            self.offer = side

    def decline(self, side: Side) -> None:
        if self.offer == side.opponent:
            self.offer = None

    def claim(self, side: Side, now: float, patience: float) -> None:
        self._require_play()
        away_since = self.seats[side.opponent].away_since
        if away_since is None or now < away_since + patience:
            raise CrownheadError("claim_too_early", "your opponent may still come back")
        self.finish(Outcome(side, "abandonment"), now)

    def rematch(self, side: Side, now: float, grace: float) -> None:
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
        self._position = Game(Board.from_fen(self.fen, self.size))
        self._start(now, grace)

    def check_flag(self, now: float) -> None:
        if self.clock and now >= self.clock.flag_falls_at():
            self.finish(Outcome(self.turn.opponent, "time"), now)

    def finish(self, outcome: Outcome, now: float) -> None:
        self.outcome, self.offer, self.touched = outcome, None, now
        if self.clock:
            self.clock.run(None, now)

    def arrive(self, side: Side, now: float) -> None:
        self.seats[side].away_since = None
        if self.clock:
            self.clock.release(side, now)

    def reopen(self, now: float, grace: float) -> None:
        """After a restart nobody is connected, through no fault of their own."""
        for seat in self.seats.values():
            seat.away_since = now + grace
        if self.clock:
            self.clock.hold(now, grace)

    def view(self, side: Side, now: float, patience: float) -> dict[str, object]:
        return {
            "type": "room",
            "room": self.id,
            "game": self.game,
            "size": self.size,
            "fen": self.fen,
            "moves": self.moves,
            "you": side,
            "players": {
                colour: _player_view(seat, now, patience) for colour, seat in self.seats.items()
            },
            "clock": self.clock and self.clock.view(now),
            "rated": self.rated,
            "offer": self.offer,
            "outcome": self.outcome and self.outcome.as_json(),
        }

    def _start(self, now: float, grace: float) -> None:
        self.touched = now
        for seat in self.seats.values():
            if seat.away_since is not None:
                seat.away_since = now  # Time away before the game counts towards no claim.
        if self.clock:
            self.clock.run(self.turn, now)
            if self.seats[self.turn].away_since is not None:
                self.clock.hold(now, grace)

    def _require_play(self) -> None:
        if not self.playing:
            raise CrownheadError("not_playing", "no game is being played in this room")


def _advanced(position: Game, move: str) -> Game:
    """Play a move, and forget what the draw rules can no longer look back on."""
    node = position.play(move)
    node.remove()  # With only its link to the parent, it needs no garbage collector.
    return position if node.quiet_plies else Game(node.board)


def _player_view(seat: Seat, now: float, patience: float) -> dict[str, object]:
    away = seat.away_since
    return {
        "name": seat.name,
        "rating": seat.rating,
        "change": seat.change,
        "claim_in": None if away is None else round(max(0.0, away + patience - now), 3),
    }
