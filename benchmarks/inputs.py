"""Seeded inputs that nothing was tuned for: a small and a large one on each board."""

from random import Random
from typing import NamedTuple

from crownhead import Board, Game, Move, Rules, Side
from crownhead.engine.tables.slices import packaged_pieces
from crownhead.lab.positions import random_set_up

PLIES, VARIATION_MOVES = 20, 2000


class Input(NamedTuple):
    """A small game is 20 plies. A large one is 40 with every piece a king, and 2,000 in variations.

    A small ending has three pieces, and a large one as many as the packaged tables.
    """

    game: Game
    ending: Board


def small(random: Random, size: int) -> Input:
    return Input(_game(random, Board(size), PLIES), random_ending(random, Rules.of(size=size), 3))


def large(random: Random, size: int) -> Input:
    kings = {square: piece.upper() for square, piece in Board(size).pieces().items()}
    game = _game(random, Board.from_pieces(kings, Side.BLACK, size), 2 * PLIES)
    end, nodes = game.node, game.by_ply()[:-1]
    while len(nodes) < VARIATION_MOVES:
        game.node = random.choice(nodes)
        nodes.append(game.play(_safe_move(random, game.board)))
    game.node = end
    rules = Rules.of(size=size)
    return Input(game, random_ending(random, rules, packaged_pieces(rules)))


def _game(random: Random, start: Board, plies: int) -> Game:
    game = Game(start)
    while game.node.ply < plies or game.board.legal_moves()[0].captures:
        game.play(_safe_move(random, game.board))
    return game


def _safe_move(random: Random, board: Board) -> Move:
    """Prefer a move that gives nothing away, so that the board stays full."""
    moves = random.sample(board.legal_moves(), len(board.legal_moves()))
    return min(moves, key=lambda move: any(r.captures for r in board.play(move).legal_moves()))


def random_ending(random: Random, rules: Rules, pieces: int) -> Board:
    while True:
        board = random_set_up(random, rules)
        if len(board.pieces()) == pieces and len(board.distinct_moves()) > 2:
            return board
