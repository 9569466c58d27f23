from functools import reduce

from crownhead import Board, Engine
from crownhead.rules.ballots import ballots


def test_every_accepted_ballot_has_a_book_move_unless_the_reply_is_forced():
    engine = Engine()
    for ballot in filter(lambda ballot: ballot.accepted, ballots()):
        board = reduce(Board.play, ballot.moves, Board())
        assert engine.book_moves(board) or len(board.legal_moves()) == 1, ballot


def test_an_analysis_marks_book_moves_and_still_ranks_the_others():
    engine = Engine()
    lines = engine.analyse(Board(), depth=4).lines
    assert len(lines) == 7
    assert {line.move for line in lines if line.book} == set(engine.book_moves(Board())) != set()


def test_games_from_the_book_vary():
    engine, endings = Engine(), set()
    for _ in range(50):
        board = Board()
        while engine.book_moves(board):
            board = board.play(engine.best_move(board))
        endings.add(board)
    assert len(endings) > 3
