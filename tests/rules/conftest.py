import pytest


@pytest.fixture
def wander():
    """Play king moves that neither repeat a position nor let anything be taken."""

    def play(game, plies):
        for _ in range(plies):
            board, seen = game.board, game.node.repeatable()
            options = [(move, board.play(move)) for move in board.legal_moves()]
            game.play(
                min(
                    (seen.count(after), move)
                    for move, after in options
                    if board.pieces()[move.path[0]].isupper()
                    and (move.path[-1] <= board.size**2 // 4 - board.size // 2)
                    == (board.turn == "black")
                    and not after.legal_moves()[0].captures
                )[1]
            )
        return game

    return play
