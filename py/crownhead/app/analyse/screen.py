"""The calculator: the game on the desk, with the engine and the explorer at work on it."""

import asyncio

from crownhead.app.analyse.ballots import ListedBallot, ballots_view
from crownhead.app.analyse.desk import ShownGame
from crownhead.app.analyse.explorer import Explorer, ExplorerView
from crownhead.app.analyse.following import Following, FollowingView
from crownhead.app.analyse.ranking import RankingView, TermView, terms_view
from crownhead.app.analyse.search import Search
from crownhead.app.analyse.seating import Seating, seating_params
from crownhead.app.analyse.setup import SettingUp
from crownhead.app.analyse.sketch import Query, SketchView
from crownhead.app.analyse.study import Study, StudyView
from crownhead.app.analyse.tree import shapes_at
from crownhead.app.host import Evaluation, Host
from crownhead.app.screen import intent
from crownhead.app.storage.records import Json
from crownhead.app.views import FaultView, Link, ending_of
from crownhead.errors import CrownheadError
from crownhead.notation.colours import Colours
from crownhead.notation.link import link_params, position_params
from crownhead.rules.game import Node
from crownhead.rules.side import Side


class AnalyseView(ShownGame):
    seating: Seating
    colours: Colours | None
    """Those of the picture that the game began from. They overrule the setting."""
    sketch: SketchView | None
    """None while the editor is closed."""
    query: Query | None
    following: FollowingView | None
    study: StudyView | None
    fault: FaultView | None
    effort: str
    evaluation: Evaluation
    terms: list[TermView] | None
    analysis: RankingView | None
    searching: bool
    nodes_again: int | None
    """Counted by a search that has started over, and has yet to catch up with `analysis`."""
    explorer: ExplorerView | None
    """None while it is closed."""


class AnalyseScreen(Following, SettingUp):
    def __init__(self, host: Host) -> None:
        self._search, self._explorer = Search(host), Explorer(host)
        super().__init__(host)

    def _go(self, node: Node) -> None:
        super()._go(node)
        self._search.follow(self.game)
        self._explorer.follow(node.board)

    def view(self) -> AnalyseView:
        search, self._study_view = self._search, self.study.view()
        shown, sketch, seating = self._shown, self._sketch, self._seating_params()
        view: AnalyseView = {
            **shown,
            "address": shown["address"] | seating | ({"edit": "1"} if sketch else {}),
            "link": shown["link"] and shown["link"] | seating,
            "seating": self._seating,
            "colours": self._seen.colours,
            "sketch": sketch.view() if sketch else None,
            "query": self._query(),
            "following": self._following(),
            "study": self._study_view,
            "fault": self._fault,
            "effort": search.effort,
            "evaluation": search.evaluation,
            "terms": terms_view(self.game.board) if search.evaluation == "classic" else None,
            "analysis": search.ranking,
            "searching": search.is_running,
            "nodes_again": search.nodes_again,
            "explorer": self._explorer.view,
        }
        if sketch:
            view["board"] = sketch.board_view()
        if self._unfinished:  # The game is another position, so nothing may be said of it.
            view.update({"analysis": None, "searching": False, "outcome": None, "terms": None})
        return view

    def _seating_params(self) -> Link:
        return seating_params(self._seating, self.game.board.rules)

    def save(self) -> Json:
        choices = {"effort": self._search.effort, "evaluation": self._search.evaluation}
        return {
            **self._place(),
            **choices,
            "exploring": self._explorer.is_open,
            "following": self._side,
        }

    async def restore(self, saved: Json) -> None:
        self.configure(saved["effort"], saved["evaluation"])
        self.explore(bool(saved.get("exploring")))
        self._return_to(await Study.at(self.host.library, saved), saved)
        self._side = Side(saved["following"]) if saved.get("following") else None

    async def open(self, params: Link) -> None:
        self._explorer.refresh()
        await super().open(params)

    async def think(self) -> None:
        if self._unfinished:
            return
        await self._await_network()
        jobs = self._search.run(self.redraw), self._explorer.count(self.redraw)
        # If one failed at once, the other would run on where nothing could cancel it.
        for failure in filter(None, await asyncio.gather(*jobs, return_exceptions=True)):
            raise failure
        self._play_own_move()

    def data_arrived(self, path: str) -> None:
        if self._search.gains_by(path):
            self._search.state = "searching"
            self.rethink()

    @intent
    def configure(self, effort: str | None = None, evaluation: Evaluation | None = None) -> None:
        """Search again, with another effort or evaluation if one is given."""
        search = self._search
        search.configure(effort or search.effort, evaluation or search.evaluation)

    @intent
    def stop(self) -> None:
        self._search.state = "stopped"

    @intent
    def explore(self, is_open: bool) -> None:
        self._explorer.is_open = is_open
        self._explorer.refresh()

    @intent(interrupts=False)
    def ballots(self) -> list[ListedBallot]:
        return ballots_view()

    @intent(interrupts=False)
    def link(self) -> Link:
        return link_params(self.game) | self._seating_params()

    @intent(interrupts=False)
    def position(self) -> Link:
        return position_params(self.game.board) | self._seating_params()

    @intent(interrupts=False)
    def playable(self) -> Link:
        """Return the position, if a game can go on from it."""
        if ending_of(self.game):
            raise CrownheadError("position_finished", "the game is over in this position")
        return self.position()

    @intent(interrupts=False)
    def pdn(self) -> str:
        from crownhead.notation.pdn import write_game

        return write_game(self.game)

    @intent(interrupts=False)
    def diagram(self, colours: str) -> str:
        from crownhead.notation.diagram import diagram

        shapes = shapes_at(self.game.node)
        colours = "plain" if colours == "shades" else colours  # They differ only in name.
        return diagram(self.game.board, colours=colours, shapes=shapes, **self._seating)
