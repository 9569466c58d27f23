import asyncio
import json
from pathlib import Path

import pytest

from crownhead import CrownheadError
from crownhead.app import practice
from crownhead.app.host import Host
from crownhead.app.practice import PracticeScreen, exercises
from crownhead.engine.tables.files import read_installed


class TableHost(Host):
    online = True

    def loader(self, path):
        return read_installed(path) if self.online else None


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(practice, "REPLY_SECONDS", 0)


@pytest.fixture(scope="module")
def screen():
    return PracticeScreen(TableHost())


def settled(screen):
    asyncio.run(screen.think())
    return screen.view()


def begin(screen, name):
    screen.open({"ending": name})
    screen.restart()
    return settled(screen)


def play(screen, move):
    screen.move(move, screen.game.board.fen())
    return settled(screen)


@pytest.mark.parametrize("name", exercises())
def test_following_the_hints_solves_an_ending(screen, name):
    view = begin(screen, name)
    while view["state"] == "yours":
        screen.hint()
        view = play(screen, screen.view()["hint"])
    assert view["state"] == {"win": "won", "draw": "held"}[view["ending"]["goal"]]
    assert view["ending"]["solved"]


def test_a_graded_ending_has_one_right_first_move(advise):
    for exercise in exercises().values():
        if exercise.group in ("easy", "medium", "hard"):
            assert [option.verdict for option in advise(exercise.board)].count(exercise.goal) == 1


def test_every_ending_has_a_title():
    catalogue = Path(__file__).parents[2] / "web/locales/en/practice.json"
    assert list(json.loads(catalogue.read_bytes())["practice"]["names"]) == list(exercises())


@pytest.mark.parametrize(
    ("name", "move", "result"),
    [
        ("opposition", "28-32", "draw"),
        ("first_position", "19-16", "loss"),
        ("paynes_draw", "26-31", "loss"),
    ],
)
def test_a_slip_is_told_at_once_and_can_be_taken_back(screen, name, move, result):
    begin(screen, name)
    view = play(screen, move)
    assert (view["state"], view["slippedTo"], view["ply"]) == ("slipped", result, 1)
    screen.undo()
    assert (settled(screen)["state"], screen.game.node.ply) == ("yours", 0)


def test_the_defence_is_the_longest(screen):
    assert begin(screen, "first_position")["movesLeft"] == 31
    assert play(screen, "23-27")["movesLeft"] == 30


def test_a_move_sent_twice_is_played_once(screen):
    fen = begin(screen, "first_position")["board"]["fen"]
    play(screen, "23-27")
    screen.move("23-27", fen)
    assert screen.game.node.ply == 2


def test_a_reload_resumes_the_game(screen):
    begin(screen, "first_position")
    view = play(screen, "23-27")
    again = PracticeScreen(TableHost())
    again.restore(json.loads(json.dumps(screen.save())))
    again.open({"ending": "first_position"})
    assert settled(again) == view


def test_without_the_tables_the_player_is_told_and_can_retry():
    screen = PracticeScreen(TableHost())
    screen.host.online = False
    assert begin(screen, "two_kings")["state"] == "unavailable"
    screen.host.online = True
    screen.retry()
    assert settled(screen)["state"] == "yours"


def test_an_unknown_ending_is_refused_and_the_list_shown(screen):
    with pytest.raises(CrownheadError, match="no ending is named"):
        screen.open({"ending": "zeroth"})
    assert "endings" in screen.view()
