"""Fits `kernel.tuning` by SPSA: simultaneous perturbation stochastic approximation.

In each round two copies of the search play each other. Every constant is a step above its estimate
in one and a step below in the other, by lot. The estimates then move toward the winner's.
"""

from collections.abc import Iterator
from math import inf
from random import Random
from statistics import fmean
from types import ModuleType

from crownhead import Board, Game, Rules
from crownhead.engine.analysis import Line
from crownhead.engine.chances import winning_chances
from crownhead.engine.searcher import Searcher, compiled_crew
from crownhead.lab.match import Opening, random_openings
from crownhead.lab.players import packaged_data

STEPS = {
    "ASPIRATION": 3,
    "FUTILE_MARGIN": 7,
    "FUTILE_MARGIN_A_PLY": 5,
    "PROBCUT_DEPTH_PERCENT": 8,
    "PROBCUT_MARGIN": 8,
    "PROBCUT_MARGIN_TEN_PLIES": 14,
    "PROBCUT_BELOW_PERCENT": 60,
    "LEAST_REDUCTION": 50,
    "REDUCTION_GROWTH": 18,
    "MAIN_LINE_RELIEF": 70,
    "POOR_STEP": 8,
    "POOR_STEP_REDUCTION": 70,
    "GOOD_STEP_RELIEF": 70,
    "SACRIFICE_REDUCTION": 70,
    "EXCHANGE_REDUCTION": 70,
    "CORRECTION_RATE": 7,
    "MOST_CORRECTION": 7,
}
"""Each is large enough to tell in a few thousand games."""
STEPS_A_WIN = 0.012
"""How far the estimates move for each game that one copy wins more than the other."""
SETTLED_CHANCES, SHUFFLING_PLIES = 0.965, 8
ENDING_PIECES = {8: 8, 10: 12}
"""From here on a game says little about the search."""

Constants = dict[str, int]


def fit_search(rules: Rules, rounds: int, pairs: int, nodes: int, seed: int) -> Iterator[Constants]:
    """Yield the estimates after each round, of so many pairs of games."""
    random, openings = Random(seed), random_openings(rules, rounds * pairs, seed)
    estimates = {name: float(getattr(rules.kernel("tuning"), name)) for name in STEPS}
    for first in range(0, len(openings), pairs):
        steps = {name: random.choice([step, -step]) for name, step in STEPS.items()}
        above, below = (
            searcher_with(
                rules, {name: round(estimates[name] + way * steps[name]) for name in STEPS}
            )
            for way in (1, -1)
        )
        wins = lead(above, below, openings[first : first + pairs], nodes)
        for name, step in steps.items():
            estimates[name] += wins * STEPS_A_WIN * step
        yield {name: round(estimate) for name, estimate in estimates.items()}


def searcher_with(rules: Rules, constants: Constants) -> Searcher:
    """Return a search from a copy of the kernel of its own."""

    class Retuned(Rules):
        def kernel(self, module: str, **others: int) -> ModuleType:  # type: ignore[override]
            return rules.kernel(module, **others, **constants)

    retuned = Retuned(*rules)
    vars(retuned.kernel("tuning")).update(constants)
    searcher = Searcher(retuned, compiled_crew(retuned), packaged_data, learned=True, tables=False)
    searcher.prepare()
    return searcher


def lead(first: Searcher, second: Searcher, openings: list[Opening], nodes: int) -> float:
    """Play each opening with either colour, and return the first's wins less its losses."""
    return 2 * sum(
        _points(first, second, opening.game(), nodes)
        - _points(second, first, opening.game(), nodes)
        for opening in openings
    )


def _points(mover: Searcher, opponent: Searcher, game: Game, nodes: int) -> float:
    """Play until the game is as good as over, and return the mover's winning chances there.

    Chances vary less than results do, so they tell as much in fewer games.
    """
    side, chances = game.board.turn, {mover: 0.5, opponent: 0.5}
    while not game.outcome:
        moves = game.board.distinct_moves()
        if len(moves) == 1:
            game.play(moves[0])
            continue
        searcher = mover if game.board.turn is side else opponent
        best = _best_line(searcher, game, nodes)
        score = best.score if searcher is mover else -best.score
        chances[searcher] = winning_chances(score, game.board.rules)
        is_settled = all(max(each, 1 - each) > SETTLED_CHANCES for each in chances.values())
        if is_settled or _is_ending(game.board) or game.node.quiet_plies >= SHUFFLING_PLIES:
            return fmean(chances.values())
        game.play(best.move)
    return 0.5 if game.outcome.winner is None else float(game.outcome.winner is side)


def _best_line(searcher: Searcher, game: Game, nodes: int) -> Line:
    searcher.start(game.node, lines=1, depth=None)
    while not searcher.depth:
        searcher.advance(nodes, inf, inf)
    return searcher.lines(plies=1)[0]


def _is_ending(board: Board) -> bool:
    return (board.black | board.white).bit_count() <= ENDING_PIECES[board.size]
