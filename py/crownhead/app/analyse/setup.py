"""Setting up a position: piece by piece, from a FEN or from a picture, and under any rules."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from crownhead.app.analyse.desk import Desk
from crownhead.app.analyse.readings import as_fen, is_pdn, likelier_rules, refusal_of, replayed
from crownhead.app.analyse.rows import read_rows
from crownhead.app.analyse.sketch import Query, Sketch
from crownhead.app.analyse.study import Study
from crownhead.app.analyse.undo import Place
from crownhead.app.screen import intent
from crownhead.app.views import FaultView, Link, RulesView, ending_of, fault_view, rules_view
from crownhead.errors import CrownheadError
from crownhead.notation.colours import Colours
from crownhead.rules.board import Board
from crownhead.rules.game import Game
from crownhead.rules.ruleset import Rules
from crownhead.rules.side import Side


class FenReport(TypedDict):
    fault: FaultView | None
    likelier: list[RulesView]
    """The rule sets that it seems written for."""
    is_game: bool
    """Whether it seems to be PDN instead."""


class SettingUp(Desk):
    """Each sketch that is a possible position becomes the game at once."""

    _is_upright = False
    """Whether the user has said that the position is the right way up."""
    _stated_turn: Side | None = None
    """The side that the user last gave the move to."""
    _made: tuple[Study, Sketch] | None = None
    """The study last set up, and what it was made from."""

    @property
    def _original(self) -> Sketch | None:
        """What the game shown was made from, if it was set up."""
        return self._made[1] if self._made and self._made[0] is self.study else None

    @property
    def _seen(self) -> Sketch:
        return self._sketch or self._as_sketch()

    def _as_sketch(self) -> Sketch:
        sketch, original = super()._as_sketch(), self._original
        if original and not self.game.root.children:
            sketch = sketch._replace(source=original.source, doubts=original.doubts)
        return sketch._replace(colours=original.colours if original else None)

    def _is_shown(self, sketch: Sketch) -> bool:
        shown = Sketch.of(self.game)
        return sketch._replace(source=shown.source, doubts={}, colours=None) == shown

    def _place(self) -> Place:
        setup = {
            "original": self._original.as_json() if self._original else None,
            "is_upright": self._is_upright,
            "stated_turn": self._stated_turn,
        }
        return {**super()._place(), "setup": setup}

    def _return_to(self, study: Study, place: Mapping[str, Any]) -> None:
        super()._return_to(study, place)
        if setup := place.get("setup"):
            self._made = (study, Sketch.from_json(setup["original"])) if setup["original"] else None
            self._is_upright = bool(setup["is_upright"])
            self._stated_turn = Side(setup["stated_turn"]) if setup["stated_turn"] else None

    def _touch_up(self, sketch: Sketch) -> None:
        """A touch-up is undone by another, unless it takes moves or notes away."""
        has_work = self.study.is_saved or self.game.root.children
        if has_work and sketch.is_possible and not self._is_shown(sketch):
            self._offer_undo()
        self._show(sketch, entered=1)

    def _replace(self, sketch: Sketch) -> None:
        if self._unfinished or not self._is_shown(sketch):
            self._offer_undo()
        self._is_upright = False
        self._show(sketch, entered=int(sketch.source == "picture"))

    def _show(self, sketch: Sketch, entered: int) -> None:
        is_editing = self._sketch or not sketch.is_possible
        if sketch.is_possible and not self._is_shown(sketch):
            self._take(Study(self.host.library, sketch.game(), entered=entered))
        if sketch.is_possible:
            self._made = self.study, sketch
        self._sketch = sketch if is_editing else None

    async def open(self, params: Link) -> None:
        before = self.study
        await super().open(params)
        self._is_upright &= self.study is before

    def _query(self) -> Query | None:
        is_bare = not (self.game.root.children or self.study.is_saved or self.study.origin)
        if not (self._sketch or is_bare):
            return None
        seen, bottom = self._seen, self._seating["bottom"]
        return seen.query(bottom, not self._is_upright) or self._last_query(seen, bottom)

    def _last_query(self, seen: Sketch, bottom: Side) -> Query | None:
        """What is still open about a copied board, once the editor is closed."""
        if self._sketch or seen.source == "game":
            return None
        # Whoever copies a board mostly wants their own move, and may not have said so.
        if seen.turn not in (bottom, self._stated_turn) and not ending_of(self.game):
            return {"kind": "turn", "side": seen.turn, "count": 0, "answers": []}
        if seen.doubts:
            count, answers = len(seen.doubts), ["set_up", "confirm_squares"]
            return {"kind": "doubts", "side": seen.turn, "count": count, "answers": answers}
        return None

    @intent
    def set_up(self) -> None:
        self._sketch = self._seen

    @intent
    def finish(self) -> None:
        if self._seen.is_possible:
            self._sketch = None

    @intent
    def edit(self, changes: dict[str, str | None]) -> None:
        self._touch_up(self._seen.placing({int(at): piece for at, piece in changes.items()}))

    @intent
    def correct(self, square: int) -> None:
        self._touch_up(self._seen.correcting(square))

    @intent
    def crown(self) -> None:
        self._touch_up(self._seen.crowned())

    @intent
    def set_turn(self, turn: str) -> None:
        self._stated_turn = Side(turn)
        self._touch_up(self._seen._replace(turn=self._stated_turn))

    @intent
    def invert(self) -> None:
        """Put the other side at the bottom, and leave each piece where it is seen."""
        self._touch_up(self._seen.inverted())
        self.seat(self._seating["bottom"].opponent)

    @intent
    def turn_upright(self) -> None:
        """Give a board that was seen from its side a quarter turn."""
        self._touch_up(self._seen.transposed())
        self.seat(mirrored=not self._seating["mirrored"])

    @intent(interrupts=False)
    def confirm_upright(self) -> None:
        self._is_upright = True

    @intent(interrupts=False)
    def confirm_squares(self) -> None:
        self._show(self._seen._replace(doubts={}), entered=1)

    @intent
    def clear(self) -> None:
        self._replace(self._seen._replace(pieces={}, doubts={}, source="hand"))

    @intent
    def reset(self) -> None:
        start = Game(Board(rules=self._seen.rules))
        self._replace(Sketch.of(start)._replace(red_first=self._seen.red_first))

    @intent
    def set_rules(self, rules: str, size: int) -> None:
        """Keep the game if it can be played under them, or else the position if it fits."""
        chosen, seen = Rules.of(rules, size), self._seen
        if chosen == seen.rules:
            return
        sketch = seen.under(chosen)
        if not self._unfinished and (game := replayed(self.game, chosen)):
            if self.study.is_saved:
                self._offer_undo()
            editor = self._sketch and sketch
            self._take(self.study.sequel(game))
            self._sketch, self._made = editor, (self.study, sketch)
            return
        if chosen.size == seen.rules.size:
            self._touch_up(sketch)
        else:
            self._replace(sketch)
        if sketch.is_start and chosen.first_mover is not seen.rules.first_mover:
            self.seat(chosen.first_mover)

    @intent
    def prefer_rules(self, rules: str, size: int) -> None:
        """Take up the rules last chosen on any screen, if nothing is under way here."""
        if self._seen.is_start and not (self.game.root.children or self.study.is_saved):
            self.set_rules(rules, size)

    @intent
    def load(self, fen: str, size: int, rules: str = "english") -> FenReport:
        chosen, position = Rules.of(rules, size), as_fen(fen)
        likelier = [rules_view(each) for each in likelier_rules(position, chosen)]
        try:
            board = Board.from_fen(position, rules=chosen)
        except CrownheadError as error:
            fault = fault_view(refusal_of(fen, error))
            return {"fault": fault, "likelier": likelier, "is_game": is_pdn(fen)}
        before = self._seen
        red_first = before.red_first and board == self.game.board
        self._replace(Sketch.of(Game(board))._replace(red_first=red_first))
        if chosen.first_mover is not before.rules.first_mover:
            self.seat(chosen.first_mover)
        return {"fault": None, "likelier": likelier, "is_game": False}

    @intent
    def copy_board(
        self,
        rows: str,
        doubtful: Sequence[tuple[int, int, str]] = (),
        light: bool = False,
        colours: Colours | None = None,
    ) -> None:
        """Open the editor on a board as it is seen.

        Each of `doubtful` is a row, a column and the next likeliest sign there. `light` says
        that the men stand on the light squares.
        """
        sketch, seating = read_rows(rows, doubtful, self._seen.rules, light)
        red_first = colours == "tournament" and sketch.rules.first_mover is Side.BLACK
        sketch = sketch._replace(red_first=red_first, colours=colours)
        self._replace(sketch)
        self._sketch, self._seating = sketch, seating
