import asyncio
import time

import pytest

from crownhead.app.host import Host
from crownhead.app.library.export import game_of
from crownhead.app.play import PlayScreen, computer
from crownhead.engine.levels import Opponent
from crownhead.notation.link import linked_game
from crownhead.notation.pdn import read_game, write_game

from .helpers import move, opened


@pytest.fixture(autouse=True)
def wait(monkeypatch):
    """Time passes only when a test, or the screen, waits."""
    now, sleep = [1_800_000_000.0], asyncio.sleep

    def wait(seconds):
        now[0] += seconds

    monkeypatch.setattr(time, "time", lambda: now[0])
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: wait(max(seconds, 0)) or sleep(0))
    return wait


def clock(play):
    view = play.view()["clock"]
    return *view["left"].values(), view["running"]


def test_the_clock_starts_with_the_first_move_and_adds_its_increment(wait):
    play = opened(mode="two", clock="1 2")
    wait(500)
    move(play, "11-15")
    assert clock(play) == (60, 60, "white")
    wait(10)
    move(play, "24-20")
    assert clock(play) == (60, 52, "black")


def test_a_flag_ends_the_game_by_itself_and_the_result_is_kept_everywhere():
    play = opened(clock="1+0")
    move(play, "11-15")
    asyncio.run(play.think())
    lost = {"result": "0-1", "winner": "white", "reason": "time"}
    again = opened(play.save())
    assert again.view()["outcome"] == play.draft.entry.summary["outcome"] == lost
    assert (clock(again)[0], play.draft.entry.summary["standing"]) == (0, "lost")
    tags = {"Result": "0-1", "Termination": "time forfeit", "TimeControl": "60+0"}
    for game in read_game(write_game(game_of(play.draft.record))), linked_game(play.link()):
        assert game.tags.items() >= tags.items()


@pytest.mark.parametrize(
    "act", [lambda play: move(play, "24-20"), PlayScreen.undo, PlayScreen.offer_draw]
)
def test_nothing_saves_a_player_whose_time_has_run_out(wait, act):
    play = opened(mode="two", clock="1+0")
    move(play, "11-15")
    wait(60)
    act(play)
    assert (play.view()["outcome"]["reason"], play.view()["ply"]) == ("time", 1)


@pytest.mark.parametrize("leave", ["reload", "pause"])
def test_a_game_that_is_left_keeps_its_time_and_stands_until_it_is_resumed(wait, leave):
    play = opened(mode="two", clock="1+5")
    move(play, "11-15")
    wait(20)
    if leave == "pause":
        play.pause()
    for _ in range(2):
        saved = play.save()
        wait(1000)
        play = opened(saved) if leave == "reload" else opened(game=play.draft.entry.id)
        asyncio.run(play.think())
        assert (clock(play), play.view()["is_paused"]) == ((60, 40, None), True)
    play.resume()
    wait(10)
    move(play, "24-20")
    assert (clock(play), play.view()["is_paused"]) == ((60, 35, "black"), False)


def test_undo_turns_the_clock_over_and_gives_no_time_back(wait):
    play = opened(mode="two", clock="1+0")
    move(play, "11-15")
    wait(10)
    move(play, "24-20")
    wait(5)
    play.undo()
    assert clock(play) == (55, 50, "white")
    play.undo()
    assert (clock(play), play.view()["is_paused"]) == ((60, 60, None), False)


def test_the_computer_pays_nothing_for_a_slow_download(wait):
    class Slow(Host):
        async def fetch(self, path):
            wait(300)

    play = opened(host=Slow(), level="master", clock="1+0")
    move(play, "11-15")
    asyncio.run(play.think())
    assert (play.view()["ply"], clock(play)[1]) == (2, pytest.approx(60 - computer.PAUSE_SECONDS))


def test_the_computer_hurries_when_it_is_short_of_time(monkeypatch, wait):
    def slow_to_the_limit(opponent, game, level):
        wait(opponent.seconds)
        return iter(game.board.legal_moves())

    monkeypatch.setattr(Opponent, "think", slow_to_the_limit)
    play = opened(level="master", clock="0.1+0")
    move(play, "11-15")
    for _ in range(60):
        asyncio.run(computer.reply(play.opponent, play.sitting))
    assert not play.sitting.call_flag()
