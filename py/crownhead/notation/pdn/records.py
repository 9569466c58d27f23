"""The games of a file, one record each."""

from collections.abc import Iterator
from functools import cached_property

from crownhead.errors import CrownheadError
from crownhead.notation.pdn.errors import GameError, PdnError
from crownhead.notation.pdn.gametype import board_size, refuse_international
from crownhead.notation.pdn.movetext import WrittenLine, parse_movetext
from crownhead.notation.pdn.split import split_games
from crownhead.notation.pdn.text import Source, text_blocks
from crownhead.notation.pdn.tree import grow, joined
from crownhead.rules.board import Board
from crownhead.rules.game import Game
from crownhead.rules.move import read_squares


class Record:
    """One game of a file. Its moves are not read until they are asked for."""

    def __init__(self, number: int, tags: dict[str, str], movetext: str) -> None:
        self.number = number
        """The game's place in its file, from 1."""
        self.tags = tags
        self.movetext = movetext

    @property
    def game(self) -> Game | None:
        """The legal part of the game, at the end of its main line. None if it cannot start."""
        return self._reading[0]

    @property
    def error(self) -> GameError | None:
        """The game's first fault. One in the main line goes before one in a variation."""
        return self._reading[1]

    @cached_property
    def _reading(self) -> tuple[Game | None, GameError | None]:
        return self.read()

    def start(self) -> Board:
        """Return the position that the tags describe."""
        size, fen = board_size(self.tags.get("GameType", "")), self.tags.get("FEN")
        return Board.from_fen(fen, size) if fen else Board(size)

    def read(self) -> tuple[Game | None, GameError | None]:
        """Return `game` and `error` afresh, without keeping them."""
        line = parse_movetext(self.movetext)
        try:
            game = Game(self.start(), self.tags)
        except CrownheadError as error:
            return None, self._other_rules(line) or GameError(error, self.number)
        game.root.comment, line.comments = joined(line.comments), []
        faults = grow(game.root, line)
        game.node = game.by_ply()[-1]
        if not faults:
            return game, None
        if refusal := self._other_rules(line):
            return None, refusal
        cause, node = faults[0]
        return game, GameError(cause, self.number, node)

    def _other_rules(self, line: WrittenLine) -> GameError | None:
        if line.fault and line.fault.code == "pdn_letters" and not line.steps:
            return GameError(line.fault, self.number)
        if not self.tags.get("GameType"):
            steps = [read_squares(step.text) for step in line.steps if "-" in step.text]
            try:
                refuse_international(self.tags.get("FEN", ""), steps)
            except PdnError as error:
                return GameError(error, self.number)
        return None


def read_records(source: Source) -> Iterator[Record]:
    """Yield each game of PDN text, of a file's bytes, or of the file at a `Path`.

    A bad game has an `error`, and does not stop the others. A bad file raises `PdnError`.
    """
    number = 0
    for number, (tags, movetext) in enumerate(split_games(text_blocks(source)), start=1):
        yield Record(number, tags, movetext)
    if not number:
        raise PdnError("pdn_no_games", "no game found: PDN has tags, or moves like 1. 11-15 23-19")


def read_game(source: Source) -> Game:
    """Return the first game, or raise its error."""
    game, error = next(read_records(source)).read()
    if error:
        raise error
    assert game
    return game
