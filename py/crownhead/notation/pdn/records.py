"""The games of a file, one record each."""

from collections.abc import Iterator
from functools import cached_property

from crownhead.errors import CrownheadError, IllegalMoveError
from crownhead.notation.pdn.comments import write_comment
from crownhead.notation.pdn.errors import GameError, PdnError
from crownhead.notation.pdn.foreign_moves import suggests_other_game
from crownhead.notation.pdn.mentions import set_afterthought_aside, unplayed
from crownhead.notation.pdn.movetext import written_line
from crownhead.notation.pdn.passages import Passage, passages_of
from crownhead.notation.pdn.results import outcome_of
from crownhead.notation.pdn.ruling import Ruling, fitting, rulings
from crownhead.notation.pdn.split import GameText, split_games
from crownhead.notation.pdn.starts import name_squares, refuse_other_start, start_of
from crownhead.notation.pdn.tags import settle_result, with_our_names
from crownhead.notation.pdn.text import Source, texts
from crownhead.notation.pdn.tree import Fault, grow
from crownhead.rules.board import Board
from crownhead.rules.game import Game, Outcome
from crownhead.rules.ruleset import Rules


class Record:
    """One game of a file. Its moves are not read until they are asked for."""

    def __init__(self, number: int, text: GameText, ruling: Ruling, is_garbled: bool) -> None:
        self.number = number
        """The game's place in its file, from 1."""
        self.rules, self._refusal, self._other_rules, self._is_guess = ruling
        """None for another game than ours, and where the user has yet to choose."""
        self.tags = with_our_names(text.tags, self.rules) if self.rules else text.tags
        self.movetext = text.movetext
        if not settle_result(self.tags, text.ending, self.rules):
            self.movetext += "\n" + write_comment(text.ending)
        self.is_garbled = is_garbled
        """Whether some of its letters were in another encoding than the file's."""

    @property
    def game(self) -> Game | None:
        """The legal part of the game, at the end of its main line. None if it cannot start."""
        return self._reading[0]

    @property
    def error(self) -> GameError | None:
        """The game's first fault. One in the main line goes before one in a variation."""
        return self._reading[1]

    @property
    def outcome(self) -> Outcome | None:
        """What the Result tag says, read as the game's rules have it."""
        return outcome_of(self.tags.get("Result", ""), self.rules) if self.rules else None

    @property
    def candidates(self) -> list[str]:
        """The names of the rules to choose from, where neither tags nor moves settle them."""
        return list(self._refusal.values.get("candidates", ())) if self._refusal else []

    @property
    def are_rules_assumed(self) -> bool:
        return bool(self._other_rules)

    @property
    def has_moves(self) -> bool:
        """Whether any are written, without playing them. A bare problem has none."""
        return any(passage.is_expected for passage in passages_of(self.movetext))

    @cached_property
    def _reading(self) -> tuple[Game | None, GameError | None]:
        return self.read()

    def start(self) -> Board:
        """Return the position that the tags describe."""
        rules, is_turn_open = self._known_rules(), "?" in self.tags.get("FEN", "")
        return start_of(self.tags, self._passages(rules) if is_turn_open else [], rules)

    def read(self) -> tuple[Game | None, GameError | None]:
        """Return `game` and `error` afresh, without keeping them."""
        try:
            rules = self._known_rules()
            found = self._passages(rules)
            game = Game(start_of(self.tags, found, rules), self.tags)
            refuse_other_start(self.tags, found, rules)
        except CrownheadError as error:
            self._suggest_rules(fault := GameError(error, self.number))
            return None, fault
        doubt = set_afterthought_aside(found)
        mentioned = {token for each in unplayed(game.board, found) for token in each.tokens}
        tokens = [token for passage in found for token in passage.tokens]
        faults = grow(game.root, written_line(tokens, rules, mentioned))
        game.node = game.by_ply()[-1]
        if doubt:
            faults.append(Fault(doubt, game.node))
        if not faults:
            return game, GameError(_garbled(), self.number) if self.is_garbled else None
        cause, after, variation = faults[0]
        fault = GameError(cause, self.number, after, variation)
        if variation is None and not isinstance(cause, PdnError):
            self._suggest_rules(fault)
            if isinstance(cause, IllegalMoveError) and self._is_guess and not fault.candidates:
                fault.doubts_rules = suggests_other_game(cause, after.board)
        return game, fault

    def _known_rules(self) -> Rules:
        if self._refusal:
            raise PdnError(self._refusal.code, self._refusal.template, **self._refusal.values)
        assert self.rules
        return self.rules

    def _passages(self, rules: Rules) -> list[Passage]:
        name_squares(self.tags, found := passages_of(self.movetext), rules)
        return found

    def _suggest_rules(self, error: GameError) -> None:
        """Suggest other rules where they would make the whole game legal."""
        if self.rules and self._other_rules and self.has_moves:
            # Asked for by name, a rule set is on the first of its boards that is possible.
            by_name = {rules.name: rules for rules in reversed(self._other_rules)}
            others = [rules for rules in self._other_rules if by_name[rules.name] is rules]
            names = fitting(GameText(self.tags, self.movetext), others)
            if names := [name for name in names if name != self.rules.name]:
                error.values["candidates"] = names


def read_records(source: Source, rules: Rules | str | None = None) -> Iterator[Record]:
    """Yield each game of PDN text, of a file or its bytes, or of the PDN files in a zip.

    `rules` are for the games whose tags name none, and whose form allows them.
    A bad game has an `error`, and does not stop the others. A bad file raises `PdnError`.
    """
    if rules:
        Rules.of(rules)  # This refuses an unknown name.
    number = 0
    for text in texts(source):
        for game, ruling in rulings(split_games(text.blocks), rules):
            number += 1
            is_garbled = text.is_garbled(" ".join([*game.tags.values(), game.movetext]))
            yield Record(number, game, ruling, is_garbled)
    if not number:
        raise PdnError("pdn_no_games", "no game found: PDN has tags, or moves like 1. 11-15 23-19")


def read_game(source: Source, rules: Rules | str | None = None) -> Game:
    """Return the first game, or raise its error."""
    game, error = next(read_records(source, rules)).read()
    if error:
        raise error
    assert game
    return game


def _garbled() -> PdnError:
    return PdnError(
        "pdn_encoding",
        "some letters of its names or comments are garbled, as the file mixes encodings;"
        " save it all as UTF-8",
    )
