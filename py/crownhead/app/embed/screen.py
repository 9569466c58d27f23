"""Writes the embeds' attributes, and serves the embeds that were given too little to run alone."""

from typing import TypedDict, get_args

from crownhead.app.embed.packing import pack
from crownhead.app.embed.replay import Replay, replay_of
from crownhead.app.embed.solution import Solution, puzzle_start, solution_from
from crownhead.app.host import Host
from crownhead.app.playout.attempt import Attempt
from crownhead.app.playout.screen import PlayoutScreen
from crownhead.app.playout.views import AttemptView, Goal
from crownhead.app.screen import intent
from crownhead.app.views import FaultView, Link, bad_choice, fault_view
from crownhead.errors import CrownheadError
from crownhead.notation.link import linked_game, linked_rules, position_params, rules_params
from crownhead.rules.board import Board
from crownhead.rules.game import Game
from crownhead.rules.side import Side

MOVES_TO_HOLD = 10


class EmbedView(TypedDict):
    replay: Replay | None
    solution: Solution | None
    attempt: AttemptView | None
    fault: FaultView | None


class EmbedOffer(TypedDict):
    attributes: Link
    turn: Side
    """Who moves first in it."""


class EmbedScreen(PlayoutScreen):
    """Reads a game's or a puzzle's written moves, or has a bare `fen` played out."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._replay: Replay | None = None
        self._solution: Solution | None = None
        self._fault: FaultView | None = None

    def view(self) -> EmbedView:
        attempt = self.attempt.view() if self.attempt else None
        return {
            "replay": self._replay,
            "solution": self._solution,
            "attempt": attempt,
            "fault": self._fault,
        }

    def open(self, params: Link) -> None:
        is_puzzle = params.get("show") == "puzzle"
        moves = params.get("solution", params.get("pdn"))
        try:
            if moves and is_puzzle:
                self._solution = _written_solution(moves, params)
            elif moves:
                self._replay = replay_of(_written_game(moves, params))
            elif is_puzzle:
                self.attempt = _attempt(params)
        except CrownheadError as error:
            self._fault = fault_view(error)

    async def think(self) -> None:
        if self.attempt:
            await self.play_out(self.attempt)

    @intent(interrupts=False)
    def offers(self, link: Link) -> dict[str, EmbedOffer]:
        """Return the embeds that can be made of a game, by the end of each element's name."""
        game = linked_game(link)
        board, start = game.board, puzzle_start(game)
        rules = rules_params(board.rules)
        is_usual = board == Board(rules=board.rules)
        offers: dict[str, EmbedOffer] = {
            "calculator": {"attributes": position_params(board), "turn": board.turn},
            "game": {"attributes": {"game": pack(replay_of(game))}, "turn": game.root.board.turn},
        }
        if start.children:
            solution = {"solution": pack(solution_from(start))}
            offers["puzzle"] = {"attributes": solution, "turn": start.board.turn}
        elif board.legal_moves():
            offers["puzzle"] = offers["calculator"]
        if board.legal_moves():
            position = rules if is_usual else position_params(board)
            offers["play"] = {"attributes": position, "turn": board.turn}
        return offers


def _written_game(pdn: str, params: Link) -> Game:
    from crownhead.notation.pdn import read_game
    from crownhead.notation.pdn.errors import GameError

    if "fen" in params and "[FEN" not in pdn:
        pdn = f'[FEN "{linked_game(params).board.fen()}"]\n{pdn}'
    try:
        return read_game(pdn, linked_rules(params) if params.keys() & {"rules", "fen"} else None)
    except GameError as error:
        error.values["at_move"] = error.move
        raise


def _written_solution(pdn: str, params: Link) -> Solution:
    start = _written_game(pdn, params).root
    if not start.children:
        raise CrownheadError("solution_empty", "the solution has no moves")
    return solution_from(start)


def _attempt(params: Link) -> Attempt:
    game, wanted = linked_game(params), params.get("goal", "win")
    goal: Goal | None = next((each for each in get_args(Goal) if each == wanted), None)
    if not goal:
        raise bad_choice("goal", wanted)
    if game.outcome:
        raise CrownheadError("puzzle_over", "the side to move has no move")
    return Attempt("embed", game, game.board.turn, goal, MOVES_TO_HOLD)
