import asyncio

import pytest

from crownhead import Engine
from crownhead.app import learn
from crownhead.app.host import Host
from crownhead.app.learn import LESSONS, LearnScreen


def attempt(name, *moves):
    screen = LearnScreen(Host())
    for move in moves:
        screen.move(name, move, screen.games[name].board.fen())
        asyncio.run(screen.think())
    return screen.view()["lessons"][name]


@pytest.mark.parametrize("name", [name for name, lesson in LESSONS.items() if lesson.solution])
def test_a_lesson_is_solved_by_playing_ones_own_moves(name, monkeypatch):
    monkeypatch.setattr(learn, "PAUSE_SECONDS", 0)
    assert attempt(name, *LESSONS[name].solution.split()[::2])["solved"]


def test_a_wrong_move_gets_no_reply():
    view = attempt("shot", "8-12")
    assert view["missed"]
    assert view["played"] == ["8-12"]


@pytest.mark.parametrize("name", ["chains", "shot", "edge"])
def test_a_tactical_lesson_teaches_the_best_move(name):
    best = Engine("classic").analyse(LESSONS[name].start(), depth=6).lines[0]
    assert str(best.move) == LESSONS[name].solution.split()[0]
