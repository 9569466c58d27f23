from crownhead import Board
from crownhead.app.host import Host
from crownhead.app.online import OnlineScreen
from crownhead.notation.link import linked_game

START = Board().fen()


def showing(moves, side):
    screen = OnlineScreen(Host())
    screen.show("table", 8, START, moves, side)
    return screen


def test_a_double_click_sends_one_move():
    screen = showing([], "black")
    assert screen.move("11 15", START) == {"ply": 0, "move": "11-15"}
    assert screen.move("11-15", START) is None


def test_the_opponents_pieces_cannot_be_moved():
    assert showing([], "white").view()["board"]["moves"] == []


def test_looking_back_takes_no_move_and_lasts_until_the_next_one():
    moves = ["11-15", "23-19"]
    screen = showing(moves, "black")
    screen.jump(0)
    screen.show("table", 8, START, moves, "black")
    assert (screen.view()["ply"], screen.move("9-13", START)) == (0, None)
    screen.show("table", 8, START, [*moves, "8-11"], "black")
    assert screen.view()["ply"] == 3


def test_a_finished_game_is_handed_on_with_its_players_and_result():
    link = OnlineScreen(Host()).link(8, START, ["11-15"], {"black": "Ann", "white": None}, "white")
    game = linked_game(link)
    assert (game.tags, len(game.moves)) == ({"Black": "Ann", "Result": "0-1"}, 1)
