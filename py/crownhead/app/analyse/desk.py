"""The part of the calculator that holds one game at a time, and the player's place in it."""

import re
from collections.abc import Mapping
from typing import Any, TypedDict

from crownhead.app.analyse.address import GAME_PARAMS, address_of, addressed
from crownhead.app.analyse.seating import Seating, linked_seating
from crownhead.app.analyse.sketch import Sketch
from crownhead.app.analyse.study import Study, StudyView
from crownhead.app.analyse.tree import NodeView, TreeView, WrittenTree, neighbour, shapes_view
from crownhead.app.analyse.undo import Place, Undo, remove_branch, restore_branch, undo_of_leaving
from crownhead.app.host import Host
from crownhead.app.screen import Screen, intent
from crownhead.app.views import (
    BoardView,
    FaultView,
    Link,
    QuietView,
    ending_of,
    fault_view,
    game_view,
    quiet_view,
)
from crownhead.errors import CrownheadError
from crownhead.notation.colours import calls_first_mover_red
from crownhead.rules.board import Board
from crownhead.rules.game import Game, Node, OutcomeView
from crownhead.rules.side import Side


class ShownGame(TypedDict):
    """What stays the same from one depth of a search to the next."""

    address: Link
    link: Link | None
    """For others to open. None for a game past a link's limits."""
    origin: str
    red_first: bool
    board: BoardView
    tree: TreeView
    node: NodeView
    outcome: OutcomeView | None
    quiet: QuietView | None


class Desk(Screen):
    """Whatever throws something away emits an `Undo`, which `bring_back` takes."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._study_view: StudyView | None = None
        self._take(Study(host.library, Game()))
        self._seating: Seating = linked_seating({}, self.game.board.rules)

    @property
    def game(self) -> Game:
        return self.study.game

    def _take(self, study: Study) -> None:
        """Show a game that is new, or has been edited."""
        self.study, self._tree = study, WrittenTree(study.game)
        self._go(study.game.node)

    def _go(self, node: Node) -> None:
        study, game = self.study, self.game
        game.node = node
        self._fault: FaultView | None = None
        self._deletion: Undo | None = None
        self._sketch: Sketch | None = None
        """What the editor shows, while it is open."""
        link, self._study_place, outcome = study.link(), study.place(), ending_of(game)
        is_playable = not outcome or outcome.winner is None
        self._shown: ShownGame = {
            "address": address_of(study, link),
            "link": link,
            "origin": study.origin,
            "red_first": calls_first_mover_red(game.tags),
            "board": game_view(game, is_playable, shapes_view(node)),
            "tree": self._tree.view,
            "node": self._tree.node_view(node),
            "outcome": outcome.as_json() if outcome and game.board.pieces() else None,
            "quiet": quiet_view(game),
        }

    async def open(self, params: Link) -> None:
        try:
            study = await addressed(self.host.library, params, self.study)
        except CrownheadError as error:
            self._fault = fault_view(error)
            return
        unfinished, is_new = self._unfinished, study is not self.study
        # The game's own address, as Back gives it, leads out of the editor.
        stays = not is_new and ("edit" in params or not params.keys() & GAME_PARAMS)
        is_scratch_lost = is_new and self.study.entered and not self.study.is_saved
        if is_scratch_lost or (unfinished and not stays):
            self._offer_undo()
        sketch = None if is_new else self._sketch
        keeps_seating = _are_neighbours(self.study, study)
        self._take(study)
        if "edit" in params or (unfinished and stays):
            self._sketch = sketch or self._as_sketch()
        if "side" in params or (params.keys() & {*GAME_PARAMS, "study"} and not keeps_seating):
            self._seating = linked_seating(params, self.game.board.rules)

    def _as_sketch(self) -> Sketch:
        return Sketch.of(self.game)

    @property
    def _unfinished(self) -> Sketch | None:
        """A set-up that the game does not follow, as it is not yet a possible position."""
        return self._sketch if self._sketch and not self._sketch.is_possible else None

    def _place(self) -> Place:
        sketch = self._unfinished.as_json() if self._unfinished else None
        return {**self._study_place, "seating": self._seating, "sketch": sketch, "setup": None}

    def _return_to(self, study: Study, place: Mapping[str, Any]) -> None:
        self._take(study)
        self.seat(**place.get("seating", {}))
        if place.get("sketch"):
            self._sketch = Sketch.from_json(place["sketch"])

    async def catch_up(self) -> bool:
        if await self.study.catch_up():
            self._take(self.study)
            return True
        if self.study.view() != self._study_view:
            self.redraw()
        return False

    def _offer_undo(self) -> None:
        if undo := undo_of_leaving(self.study, self._place()):
            self.emit(undo)

    @intent(interrupts=False)
    def seat(
        self, bottom: str | None = None, mirrored: bool | None = None, light: bool | None = None
    ) -> None:
        """Change what is given of how the board is shown."""
        before = self._seating
        self._seating = {
            "bottom": Side(bottom or before["bottom"]),
            "mirrored": before["mirrored"] if mirrored is None else mirrored,
            "light": before["light"] if light is None else light,
        }

    @intent
    def move(self, move: str, fen: str) -> None:
        """Play a move, or a line of them as far as it is legal."""
        if fen != self.game.board.fen():
            return
        has_grown = False
        try:
            for each in _moves_in(move):
                has_grown |= self.study.play(each)
        finally:
            if has_grown:
                self._tree = WrittenTree(self.game)
            self._go(self.game.node)

    @intent
    def step(self, direction: str) -> None:
        if node := neighbour(self.game.node, direction):
            self._go(node)

    @intent
    def jump(self, index: int) -> None:
        if index < len(self._tree.nodes):
            self._go(self._tree.nodes[index])

    @intent
    def start_afresh(self) -> None:
        self._offer_undo()
        self._take(Study(self.host.library, Game(Board(rules=self.game.board.rules))))

    @intent
    def delete(self) -> None:
        if self.game.node.parent:
            undo = remove_branch(self.study, self._seating, self._deletion)
            self.emit(undo)
            self._take(self.study)
            self._deletion = undo

    @intent
    async def bring_back(self, undo: Undo) -> None:
        study, branch = self.study, undo["branch"]
        if not branch or branch["draft"] != study.draft.entry.id:
            study = await Study.at(self.host.library, undo["place"])
        if branch:
            restore_branch(study, branch)
        was_editing = self._sketch is not None
        self._return_to(study, undo["place"])
        if was_editing:
            self._sketch = self._sketch or self._as_sketch()


def _are_neighbours(one: Study, other: Study) -> bool:
    """Games of one collection, under the same rules, are seen from the same side."""
    collections = {study.origin.partition("/")[0] for study in (one, other)}
    is_shared = bool(one.origin) and len(collections) == 1
    return is_shared and one.game.board.rules == other.game.board.rules


def _moves_in(text: str) -> list[str]:
    """Split a line like `1. 11-15 23-19`, but not a move typed with spaces, like `11 15`."""
    words = re.sub(r"\b\d+[.…]+|,", " ", text).split()
    return words if words and all(re.search(r"\d\D{1,2}\d", word) for word in words) else [text]
