import asyncio

import pytest

from crownhead import Board, Engine, Game
from crownhead.app.analyse import AnalyseScreen
from crownhead.app.analyse.ranking import ranking_view
from crownhead.app.analyse.search import EFFORTS, Search
from crownhead.app.host import Host
from crownhead.engine import Line
from crownhead.notation.link import link_params

FIRST_POSITION = "W:WK19,K23:B12,K28"


@pytest.fixture(scope="module")
def host():
    return Host()


@pytest.fixture
def screen(host):
    return AnalyseScreen(host)


def play(screen, moves):
    """Play moves, where `<` steps back."""
    for move in moves.split():
        if move == "<":
            screen.step("previous")
        else:
            screen.move(move, screen.game.board.fen())


def written(screen):
    items = screen.view()["tree"]["items"]
    return " ".join(item if isinstance(item, str) else item["text"] for item in items)


def ranking(host, game, evaluation="classic", depth=5):
    return ranking_view(host.engine(evaluation).analyse(game, depth=depth), game.node)


@pytest.mark.parametrize(
    ("tags", "occasion", "result"),
    [
        ({"Event": "Cup", "Date": "1946.??.??", "Result": "0-1"}, "Cup 1946", "0-1"),
        ({"Event": "Cup 1946", "Date": "1946.08.01"}, "Cup 1946", ""),
        ({"Event": "?", "Date": "????.??.??", "Result": "*"}, "", ""),
    ],
)
def test_an_opened_game_shows_what_is_known_of_it(screen, tags, occasion, result):
    asyncio.run(screen.open(link_params(Game(tags=tags))))
    tree = screen.view()["tree"]
    assert (tree["occasion"], tree["tags"]["Result"]) == (occasion, result)


def test_the_depth_shown_is_that_of_the_moves_left_open(host):
    def shown(fen, depth):
        view = ranking(host, Game(Board.from_fen(fen, rules="casual")), depth=depth)
        return view["open_depth"], view["is_solved"]

    assert shown("B:WK32:BK1", 9) == (9, False)
    assert shown("B:WK32:BK1", 100) == (None, False)

    analysis = host.engine("classic").analyse(game := Game(), depth=5)
    best, *others = analysis.lines
    lines = best._replace(verdict="draw"), *(line._replace(depth=3) for line in others)
    view = ranking_view(analysis._replace(lines=lines), game.node)
    assert (view["open_depth"], {line["depth"] for line in view["lines"]}) == (3, {None})


def test_a_move_sent_twice_is_played_once(screen):
    for _ in range(2):
        screen.move("11-15", Board().fen())
    assert written(screen) == "11-15"


def test_a_variation_stands_after_the_move_it_replaces(screen):
    play(screen, "11-15 23-19 8-11 < < 22-18 15x22 25x18 < 26x17")
    assert written(screen) == "11-15 23-19 ( 22-18 15x22 25x18 ( 26x17 ) ) 8-11"
    screen.promote()
    assert written(screen) == "11-15 22-18 ( 23-19 8-11 ) 15x22 26x17 ( 25x18 )"


def test_steps_follow_the_line_and_switch_between_alternatives(screen):
    play(screen, "11-15 23-19 8-11 < < 22-18")
    reached = []
    for direction in "down", "up", "last", "next", "first", "previous":
        screen.step(direction)
        reached.append(screen.view()["node"]["index"])
    assert reached == [2, 1, 3, 3, None, None]


def test_a_bad_link_is_explained_and_the_board_keeps_what_it_had(screen):
    play(screen, "11-15")
    asyncio.run(screen.open({"fen": "W:W18:B18"}))
    assert screen.view()["fault"] == {"code": "square_twice", "values": {"square": 18}}
    assert written(screen) == "11-15"
    asyncio.run(screen.open(screen.view()["address"]))
    assert not screen.view()["fault"]


def test_a_repetition_ends_the_analysis(screen):
    screen.load("W:WK32:BK1", 8)
    play(screen, "32-27 1-6 27-32 6-1 " * 2)
    assert screen.view()["outcome"]["reason"] == "repetition"
    assert not screen.view()["searching"]


def test_the_classic_terms_add_up(screen):
    screen.configure(evaluation="classic")
    screen.load("B:W:B15", 8)
    *terms, total = screen.view()["terms"]
    assert sum(term["black"] for term in terms) == total["black"] == 121


def test_the_standing_is_told_from_the_leaders_side(host):
    view = ranking(host, Game(Board.from_fen("W:W6,22,29:B18,K19")))
    assert (view["leader"], view["standing"], view["forced"]) == ("black", "better", True)
    assert view["black_chances"] > 0.5


@pytest.mark.parametrize(
    ("behind", "depth", "moves", "is_as_good"),
    [
        (20, 3, "21-17 8-11", True),
        (21, None, "21-17 8-11", False),
        (0, 2, "21-17 8-11", False),
        (0, None, "23-18 15x22", False),
    ],
)
def test_a_move_is_as_good_if_close_well_searched_and_no_gift(
    host, behind, depth, moves, is_as_good
):
    game = Game(Board.from_fen("W:W21,23,32:B1,8,15"))
    analysis = host.engine("classic").analyse(game, depth=6)
    pv = tuple(game.play(move).move for move in moves.split())
    line = Line(pv[0], -behind, pv, depth=depth)
    quiet = game.root.board.parse_move("32-28")
    analysis = analysis._replace(depth=6, lines=(Line(quiet, 0, (quiet,)), line))
    marks = [each["equal"] for each in ranking_view(analysis, game.root)["lines"]]
    assert marks == [False, is_as_good]


def test_a_win_is_counted_in_the_winners_moves(host):
    view = ranking(host, Game(Board.from_fen(FIRST_POSITION)), "learned")
    best = view["lines"][0]
    assert (view["standing"], best["plies"], best["moves_to_end"]) == ("won", 61, 31)


def test_a_win_that_the_count_puts_out_of_reach_stands_as_a_draw(host):
    game = Game(Board.from_fen(FIRST_POSITION))
    game.node.quiet_plies = 79
    view = ranking(host, game, "learned")
    best = view["lines"][0]
    assert (view["standing"], view["black_chances"]) == ("draw", 0.5)
    assert (best["verdict"], best["out_of_reach"], best["moves_to_end"]) == ("win", True, None)


def test_a_search_outlasts_its_effort_to_tell_whether_a_win_is_in_reach(monkeypatch):
    monkeypatch.setitem(EFFORTS, "standard", 1e-6)
    game, search, views = Game(Board.from_fen("W:WK29,K30,K31:BK1,K5")), Search(Host()), []
    game.node.quiet_plies = 76
    search.follow(game)
    asyncio.run(search.run(lambda: views.append(search.ranking)))
    assert (views[-1]["standing"], views[-1]["lines"][0]["out_of_reach"]) == ("draw", True)


def test_a_win_whose_reach_is_in_doubt_is_not_promised():
    game = Game(Board.from_fen("W:WK29,K30,K31:BK1,K5"))
    game.node.quiet_plies = 76
    view = ranking_view(Engine().analyse(game, time=1e-6), game.node)
    assert (view["standing"], view["lines"][0]["reach_in_doubt"]) == ("wonIfInTime", True)


def test_the_move_that_the_game_goes_on_with_is_marked(host):
    game = Game()
    for move in "9-13", "11-15":
        game.root.add(move)
    assert [line["move"] for line in ranking(host, game)["lines"] if line["played"]] == ["9-13"]


@pytest.mark.parametrize(("part", "starts_over"), [("01-01", False), ("02-11", True)])
def test_a_proved_ranking_starts_over_only_for_a_slice_of_its_own_size(screen, part, starts_over):
    screen.load(FIRST_POSITION, 8)
    asyncio.run(screen.think())
    screen.data_arrived(f"tables/8/{part}.wdl")
    assert screen.view()["searching"] is starts_over


def think_to(screen, monkeypatch, depth):
    """Let the real engine search, as on a device so busy that its time ends at this depth."""
    search = Engine.search
    with monkeypatch.context() as patch:
        patch.setattr(
            Engine, "search", lambda engine, game, time: search(engine, game, depth=depth)
        )
        asyncio.run(screen.think())
    return screen.view()["analysis"]


@pytest.mark.parametrize(
    "restart",
    [
        lambda screen: screen.data_arrived("book8.bin"),
        lambda screen: screen.configure(effort="fast"),
        lambda screen: (screen.stop(), screen.configure()),
    ],
)
def test_a_search_that_starts_over_never_ends_on_a_worse_answer(screen, monkeypatch, restart):
    first = think_to(screen, monkeypatch, 6)
    restart(screen)
    assert screen.view()["searching"]
    assert think_to(screen, monkeypatch, 1) == first
    restart(screen)
    assert (first["depth"], think_to(screen, monkeypatch, 7)["depth"]) == (6, 7)


def test_a_search_that_starts_over_shows_its_count_until_it_catches_up(screen, monkeypatch):
    think_to(screen, monkeypatch, 6)
    screen.configure()
    counts = []
    monkeypatch.setattr("crownhead.app.analyse.search.PROGRESS_SECONDS", 0)
    monkeypatch.setattr(screen, "redraw", lambda: counts.append(screen.view()["nodes_again"]))
    think_to(screen, monkeypatch, 3)
    assert counts[0]
    assert counts[-1] is None


def test_another_evaluation_or_position_forgets_the_answer(screen, monkeypatch):
    for change in lambda: screen.configure(evaluation="classic"), lambda: play(screen, "11-15"):
        think_to(screen, monkeypatch, 6)
        change()
        assert think_to(screen, monkeypatch, 1)["depth"] == 1
