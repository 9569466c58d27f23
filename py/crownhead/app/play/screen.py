"""The play screen's intents, and the view that it draws."""

from __future__ import annotations

import asyncio
import time
from dataclasses import asdict, replace

from crownhead import Board, Game, Node, Side
from crownhead.app.host import Host
from crownhead.app.play import computer, ratings, records
from crownhead.app.play.sitting import HINTS, Mode, Opening, Setup, Sitting
from crownhead.app.play.views import PlayView, clock_view, preview, setup_view, suggests_lessons
from crownhead.app.screen import Screen, intent
from crownhead.app.storage.draft import Draft
from crownhead.app.storage.progress import Log
from crownhead.app.storage.records import Json
from crownhead.app.views import (
    Link,
    arrow,
    bad_choice,
    board_view,
    ending_of,
    moves_view,
    quiet_view,
)
from crownhead.engine import network
from crownhead.engine.levels import Opponent
from crownhead.errors import CrownheadError
from crownhead.rules.openings import opening_name
from crownhead.rules.ruleset import Rules

OTHER_TAB_SECONDS = 5
"""The tab where the player moved makes the reply. If none comes in this time, it has closed."""
TICK_SECONDS = 1
"""How often a running clock is noted in the tab's state, as a reload gives no warning."""
DOWNLOAD_SECONDS = 600


class PlayScreen(Screen):
    sitting: Sitting
    draft: Draft
    shown_ply: int | None  # None follows the game
    hint_wanted: bool
    moved_elsewhere: bool
    offered: Setup | None

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.opponent = Opponent(host.engine)
        self.log = Log(host.library, "matched")
        self.just_loaded = True
        self._begin(Setup())

    def save(self) -> Json:
        sitting = self.sitting
        state: Json = {"setup": asdict(sitting.setup), "first_paint": preview(sitting)}
        if sitting.clock:
            node = sitting.game.node
            state["time_left"] = [node.ply, sitting.clock.left(node.board.turn, time.time())]
        if self.draft.is_saved:
            return state | {"game": self.draft.bookmark}
        return state | {"unplayed": records.write_record(sitting)}

    async def restore(self, saved: Json) -> None:
        self._begin(records.read_setup(saved["setup"]))
        if "unplayed" in saved:
            self.sitting = records.read_record(saved["unplayed"])
        elif draft := await Draft.open(self.host.library, "game", saved["game"]):
            self._take(draft)
            if "time_left" in saved:
                self.sitting.charge(*saved["time_left"])

    async def open(self, params: Link) -> None:
        """Follow the address. Back and bookmarks bring old ones, so a game in progress stays."""
        just_loaded, self.just_loaded = self.just_loaded, False
        self.pause()
        sitting, id, self.offered = self.sitting, self.draft.entry.id, None
        was_at_stake = self._is_at_stake()
        setup = sitting.setup
        if "fen" in params or "ballot" in params:  # Such an address says all about its board.
            setup = replace(setup.under(Rules.of()), mirrored=False, light=False)
        setup = _changed(setup, params)
        if "game" in params:
            if not (draft := await Draft.open(self.host.library, "game", params["game"])):
                raise CrownheadError("no_such_game", "that game is not in this device's library")
            self._take(draft)
        elif "fen" in params:
            position = Board.from_fen(params["fen"], rules=setup.rule_set)
            if ending_of(Game(position)):
                raise CrownheadError("nothing_to_play", "the game is over in that position")
            side = setup.side if "side" in params else position.turn
            setup = replace(setup, side=side, opening=Opening.POSITION)
            if not (just_loaded and (setup, position) == (sitting.setup, sitting.position)):
                self._begin(setup, position)
        elif "ballot" in params:
            setup = replace(setup.under(Rules.of()), opening=Opening.BALLOT)
            self._begin(setup, ballot=params["ballot"])
        elif setup != sitting.setup and sitting.in_progress:
            self.offered = setup
        elif setup != sitting.setup:
            self._begin(setup)
        if sitting.in_progress and self.draft.entry.id != id:
            if was_at_stake:
                self.emit({"left": "keptBehind"})
            elif "game" not in params:
                self.emit({"left": "kept"})

    async def catch_up(self) -> bool:
        has_ratings = await self.log.catch_up()
        self._match_player()
        if not await self.draft.catch_up():
            return has_ratings
        if self.draft.entry.place == "shelf":
            self._take(self.draft)
            self.moved_elsewhere = True
        else:
            if self.sitting.in_progress and self.draft.entry.place == "bin":
                self.emit({"left": "binnedBehind" if self._is_at_stake() else "binned"})
            self._begin(self.sitting.setup)
        return True

    def view(self) -> PlayView:
        sitting, setup = self.sitting, self.sitting.setup
        shown = self._shown_node()
        live = shown is sitting.game.node
        hints = [arrow(sitting.hint, "hint")] if live and sitting.hint else []
        rated = self._rating()
        return {
            "address": {},
            "setup": setup_view(setup),
            "started": sitting.started,
            "board": board_view(shown.board, shown.move, live and sitting.human_to_move, hints),
            "moves": moves_view(sitting.game),
            "ply": shown.ply,
            "opening_name": opening_name(shown),
            "turn": sitting.game.board.turn,
            "quiet": quiet_view(sitting.game),
            "outcome": sitting.outcome.as_json() if sitting.outcome else None,
            "underway": sitting.underway,
            "uncounted": sitting.why_uncounted,
            "rating": rated,
            "suggests_lessons": suggests_lessons(sitting, rated),
            "clock": clock_view(sitting.clock) if sitting.clock else None,
            "is_paused": sitting.is_paused,
            "thinking": sitting.computer_to_move,
            "can_undo": sitting.can_undo,
            "can_hint": sitting.can_hint and not self.hint_wanted,
            "undo_unrates": sitting.undo_unrates,
            "hint_unrates": sitting.hint_unrates,
            "hint_wanted": self.hint_wanted,
            "hints_left": HINTS - sitting.hints_used,
            "hint": str(sitting.hint) if sitting.hint else None,
            "offered": setup_view(self.offered) if self.offered else None,
        }

    async def think(self) -> None:
        sitting = self.sitting
        if sitting.computer_to_move:
            if self.moved_elsewhere:
                await asyncio.sleep(OTHER_TAB_SECONDS)
            if computer.needs_weights(sitting):
                await self._fetch_weights()
            sitting.play(await computer.reply(self.opponent, sitting))
            self._keep()
            self.redraw()
        elif self.hint_wanted:
            await self._fetch_weights()
            sitting.give_hint(await computer.hint(self.opponent, sitting))
            self.hint_wanted = False
            self._keep()
            self.redraw()
        while (clock := sitting.clock) and clock.running:
            await asyncio.sleep(min(TICK_SECONDS, clock.flag_falls_at() - time.time()))
            if sitting.call_flag():
                self._acted()
            self.redraw()

    @intent
    def choose(self, **choices: str) -> None:
        """Start afresh with some choices changed. A set-up position stays while it still fits."""
        setup, position = _changed(self.sitting.setup, choices), self.sitting.position
        if position and position.size == setup.size and setup.opening is Opening.POSITION:
            position = Board.from_pieces(position.pieces(), position.turn, rules=setup.rule_set)
            if "side" not in choices:
                setup = replace(setup, side=self.sitting.setup.side)
            self._begin(setup, position)
        else:
            self._begin(setup)

    @intent
    def prefer_rules(self, **choices: str) -> None:
        """Take up the rules last used on another screen, if nothing is under way here."""
        setup = _changed(self.sitting.setup, choices)
        if setup != self.sitting.setup and not (self.sitting.underway or self.sitting.position):
            self._begin(setup)

    @intent
    def change_rules(self, **choices: str) -> None:
        """Go on under the new rules if the game can, and else offer a new one."""
        setup = _changed(self.sitting.setup, choices)
        if self.sitting.outcome is None and self.sitting.go_on_under(setup.rule_set):
            self._acted()
        elif self.sitting.in_progress:
            self.offered = setup
        else:
            self.choose(**choices)

    @intent
    def new_game(self) -> None:
        self.pause()
        self._begin(self.sitting.setup)

    @intent
    def answer_offer(self, start: bool) -> None:
        if start and (setup := self.offered):
            self.pause()
            self._begin(setup)
        self.offered = None

    @intent
    def rematch(self) -> None:
        """Play again with colours swapped, or try a set-up position again from the same side."""
        setup, position = self.sitting.setup, self.sitting.position
        swaps = position is None and setup.mode is Mode.CPU
        side = setup.side.opponent if swaps else setup.side
        self._begin(replace(setup, side=side), position)

    @intent
    def move(self, move: str, fen: str) -> None:
        if self.sitting.human_to_move and fen == self.sitting.game.board.fen():
            self.sitting.play(move)
            self._acted()

    @intent
    def undo(self) -> None:
        if self.sitting.can_undo:
            self.sitting.undo()
            self._acted()

    @intent
    def pause(self) -> None:
        """Stop the clock, as the board can no longer be seen."""
        if self.sitting.clock and self.sitting.clock.running:
            self.sitting.stop_clock()
            self._keep()

    @intent
    def resume(self) -> None:
        if self.sitting.is_paused:
            self.sitting.run_clock()

    @intent
    def hint(self) -> None:
        self.hint_wanted = self.sitting.can_hint
        self.shown_ply = None

    @intent
    def resign(self, side: str = "") -> None:
        """Resign for the player. Two players name the side, or it is the one to move."""
        setup, turn = self.sitting.setup, self.sitting.game.board.turn
        loser = setup.side if setup.mode is Mode.CPU else Side(side or turn)
        self.sitting.settle(loser.opponent, "resignation")
        self._acted()

    @intent
    def offer_draw(self) -> bool:
        """Return whether the game is now over. Two players have agreed before they ask."""
        game, setup = self.sitting.game, self.sitting.setup
        if self.sitting.outcome is None and (
            setup.mode is Mode.TWO or self.opponent.accepts_draw(game, setup.side.opponent)
        ):
            self.sitting.settle(None, "agreement")
            self._acted()
        return self.sitting.outcome is not None

    @intent(interrupts=False)
    def show(self, ply: int) -> None:
        self.shown_ply = max(ply, 0) if ply < self.sitting.game.node.ply else None

    @intent(interrupts=False)
    def link(self) -> Link:
        """Return the address of the game, at the position shown."""
        return records.link(self.sitting, self._shown_node().ply)

    def _begin(self, setup: Setup, position: Board | None = None, ballot: str = "") -> None:
        self.sitting = Sitting.begin(setup, position, ballot)
        self.draft = Draft.new(self.host.library, "game")
        self._match_player()
        self._show_latest()

    def _take(self, draft: Draft) -> None:
        self.sitting, self.draft = records.read_record(draft.record.content), draft
        self._show_latest()

    def _match_player(self) -> None:
        """The matched opponent keeps the strength that it has at the player's first move."""
        if not self.sitting.underway:
            self.sitting.strength = ratings.rating(self.log.events, self.sitting.setup.rule_set)

    def _rating(self) -> ratings.RatingView | None:
        if not self.sitting.setup.is_matched:
            return None
        return ratings.rating_view(self.log.events, self.draft.entry.family, self.sitting)

    def _is_at_stake(self) -> bool:
        rating = self._rating()
        return rating is not None and rating["is_at_stake"]

    def _acted(self) -> None:
        self._keep()
        self._show_latest()

    def _keep(self) -> None:
        if self.sitting.setup.is_matched:
            ratings.note(self.log, self.draft.entry.family, self.sitting)
        if self.sitting.underway:
            self.draft.save(records.write_record(self.sitting), records.summary(self.sitting))
        elif self.draft.is_saved:  # Every move has been taken back.
            self.draft.erase()
            self.draft = Draft.new(self.host.library, "game")
        self._match_player()

    def _show_latest(self) -> None:
        self.shown_ply = self.offered = None
        self.hint_wanted = self.moved_elsewhere = False

    def _shown_node(self) -> Node:
        game = self.sitting.game
        if self.shown_ply is None:
            return game.node
        return game.by_ply()[self.shown_ply]

    async def _fetch_weights(self) -> None:
        """Nobody pays for a slow download with their time."""
        clock, turn = self.sitting.clock, self.sitting.game.board.turn
        if clock:
            clock.hold(time.time(), DOWNLOAD_SECONDS)
            self.redraw()
        try:
            await self.host.fetch(network.file_name(self.sitting.game.board.rules))
        finally:
            if clock:
                clock.release(turn, time.time())
        if clock:
            self.redraw()


def _changed(setup: Setup, choices: dict[str, str]) -> Setup:
    """A size without `rules` means English rules."""
    if "rules" in choices or "size" in choices:
        from crownhead.notation.link import linked_rules

        setup = setup.under(linked_rules(choices))
    for name in (asdict(setup).keys() - {"rules", "size"}) & choices.keys():
        try:
            setup = records.read_setup(asdict(setup) | {name: choices[name]})
        except (ValueError, OverflowError):
            raise bad_choice(name, choices[name]) from None
    return setup
