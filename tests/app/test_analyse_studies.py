"""What the calculator keeps in the library, and what it can undo."""

import asyncio
import json
from random import Random

import pytest

from crownhead import Board, Game
from crownhead.app.analyse import AnalyseScreen
from crownhead.app.analyse.study import ENTRIES_WORTH_KEEPING
from crownhead.app.host import Host
from crownhead.app.storage.draft import Draft
from crownhead.notation import link
from crownhead.notation.link import LinkError, link_params, linked_game
from crownhead.notation.pdn import read_game
from crownhead.notation.plain import game_from_plain

from .test_analyse import play, written

GAME = link_params(read_game('[Black "Ann"] 1. 11-15 23-19 2. 8-11 22-17'))
OTHER = link_params(read_game("1. 9-13 22-18"))
PROBLEM = "W:W6,22,29:B18,K19"
run = asyncio.run


class Tab(Host):
    def __init__(self, library=None):
        super().__init__()
        self.library, self.undos = library or self.library, []

    def emit(self, screen, event):
        self.undos.append(json.loads(json.dumps(event)))


@pytest.fixture
def screen():
    return AnalyseScreen(Tab())


def another_tab(screen, params):
    other = AnalyseScreen(Tab(screen.host.library))
    run(other.open(params))
    return other


def reloaded(screen):
    heir = AnalyseScreen(Tab(screen.host.library))
    run(heir.restore(json.loads(json.dumps(screen.save()))))
    run(heir.open(address(screen)))
    return heir


def address(screen):
    return screen.view()["address"]


def studies(screen):
    library = screen.host.library
    ids = [entry.id for entry in run(library.entries("study")) if entry.place == "shelf"]
    return [game_from_plain(record.content) for record in run(library.read(ids))]


def undo(screen):
    run(screen.bring_back(screen.host.undos.pop()))


@pytest.fixture
def study(screen):
    run(screen.open(GAME))
    screen.comment("mine")
    return screen


def test_looking_and_trying_a_few_moves_keeps_nothing(screen):
    for params in {"fen": PROBLEM}, OTHER, GAME:
        run(screen.open(params))
    play(screen, "< < 8-11 22-17 4-8")
    screen.comment("")
    screen.tag({"Black": "Ann", "Event": " "})
    screen.promote()
    assert (studies(screen), screen.view()["study"]) == ([], None)
    assert written(reloaded(screen)) == "11-15 23-19 8-11 22-17 4-8"


@pytest.mark.parametrize(
    "annotate",
    [
        lambda screen: screen.comment("a note\non two lines "),
        lambda screen: screen.mark(1),
        lambda screen: screen.draw("green", 9, 14),
        lambda screen: screen.tag({"Event": "Club night"}),
        lambda screen: screen.keep("Old Fourteenth"),
        lambda screen: screen.keep(),
        lambda screen: play(screen, "< 22-18"),
    ],
)
def test_an_annotation_makes_one_study_that_a_reload_returns_to(screen, annotate):
    run(screen.open(GAME))
    annotate(screen)
    play(screen, "<")
    heir = reloaded(screen)
    assert heir.view() == screen.view()
    heir.comment("more")
    [kept] = studies(screen)
    assert link_params(kept) == heir.view()["link"]


def test_many_moves_entered_by_hand_make_a_study(screen):
    for entered in range(ENTRIES_WORTH_KEEPING):
        assert not studies(screen)
        screen = reloaded(screen) if entered == 5 else screen
        play(screen, str(screen.game.board.legal_moves()[0]))
    assert len(studies(screen)[0].main_line()) == ENTRIES_WORTH_KEEPING


def test_a_study_is_called_stored_only_once_it_is(study):
    assert not study.view()["study"]["is_stored"]
    run(study.host.library.flush())
    assert study.view()["study"]["is_stored"]


def test_stepping_through_a_study_does_not_edit_it(study):
    entry = study.study.draft.entry
    play(study, "< < 8-11")
    assert study.study.draft.entry == entry


def test_an_old_address_returns_to_the_study_as_it_is_now(study):
    play(study, "<")
    old = address(study)
    play(study, "22-18")
    run(study.open(OTHER))
    assert written(study) == "9-13 22-18"
    run(study.open(old))
    assert written(study) == "11-15 23-19 8-11 22-17 ( 22-18 )"
    assert study.game.node.ply == 3
    assert len(studies(study)) == 1


def test_a_link_carries_the_game_and_an_address_opens_without_the_study(study):
    assert study.view()["link"].keys() == {"fen", "size", "game"}
    stranger = AnalyseScreen(Tab())
    run(stranger.open(address(study)))
    assert (stranger.view()["node"]["comment"], studies(stranger)) == ("mine", [])
    run(stranger.open({"study": address(study)["study"]}))
    assert stranger.view()["fault"]["code"] == "no_such_study"


def test_the_studys_own_link_stays_in_the_study(study):
    own = study.view()["link"]
    play(study, "< <")
    run(study.open(own))
    assert (study.game.node.ply, "study" in address(study)) == (4, True)


def test_a_fen_changed_in_the_address_outranks_the_study(study):
    run(study.open(address(study) | {"fen": PROBLEM}))
    assert address(study) == {"fen": PROBLEM, "size": "8"}
    assert studies(study)[0].node.comment == "mine"


def test_a_game_of_a_collection_opens_as_its_study(screen):
    first, second = GAME | {"origin": "c/1"}, GAME | {"origin": "c/2"}
    run(screen.open(first))
    assert address(screen) == first
    screen, onlooker = reloaded(screen), screen
    screen.comment("mine")
    assert reloaded(onlooker).view()["node"]["comment"] == "mine"
    run(screen.open(second))
    assert screen.view()["node"]["comment"] == ""
    run(screen.open(first))
    assert (screen.view()["node"]["comment"], screen.view()["origin"]) == ("mine", "c/1")


def test_a_collection_opens_with_its_first_mover_at_the_bottom_until_it_is_flipped(screen):
    def bottom(game, origin):
        run(screen.open(game | {"origin": origin}))
        return screen.view()["seating"]["bottom"]

    international = link_params(read_game("1. 32-28"))
    assert bottom(international, "c/1") == "white"
    screen.seat("black")
    assert bottom(international, "c/2") == "black"
    assert bottom(international, "d/1") == "white"
    assert bottom(GAME, "d/2") == "black"


def test_two_tabs_follow_each_other_and_keep_their_places(study):
    other = another_tab(study, {"study": address(study)["study"]})
    play(other, "< 22-18")
    other.keep("Ours")
    assert run(study.catch_up())
    assert (written(study), study.view()["study"]["name"]) == (written(other), "Ours")
    assert study.view()["node"]["comment"] == "mine"
    assert len(studies(study)) == 1


def test_edits_made_at_once_in_two_tabs_are_both_kept(study):
    other = another_tab(study, address(study))
    study.comment("here")
    other.comment("there")
    run(study.host.library.flush())
    assert sorted(game.node.comment for game in studies(study)) == ["here", "there"]
    for tab, comment in (study, "here"), (other, "there"):
        assert reloaded(tab).view()["node"]["comment"] == comment
        run(tab.catch_up())
        assert reloaded(tab).view()["node"]["comment"] == comment


def test_a_deleted_study_is_closed_and_stays_deleted(study):
    run(Draft.open(study.host.library, "study", address(study)["study"])).erase()
    assert reloaded(study).view()["study"] is None
    assert run(study.catch_up())
    play(study, "11-15")
    assert (written(study), studies(study)) == ("11-15", [])


def test_a_study_goes_on_past_a_links_limits(screen, monkeypatch):
    monkeypatch.setattr(link, "MAX_STEPS", 6)
    run(screen.open(GAME))
    random = Random(0)
    for _ in range(4):
        play(screen, str(random.choice(screen.game.board.legal_moves())))
    play(screen, "<")
    assert (address(screen).keys(), screen.view()["link"]) == ({"fen", "size", "study"}, None)
    for heir in reloaded(screen), another_tab(screen, address(screen)):
        assert (written(heir), heir.game.node.ply) == (written(screen), 7)
    assert len(read_game(screen.pdn()).main_line()) == 8
    with pytest.raises(LinkError):
        screen.link()


@pytest.mark.parametrize(
    "nothing",
    [
        lambda screen: screen.load(screen.game.board.fen().lower(), 8),
        lambda screen: screen.set_turn("black"),
        lambda screen: screen.set_rules("english", 8),
        lambda screen: screen.edit({"16": None}),
        lambda screen: screen.edit({"1": "b"}),
    ],
)
def test_what_changes_no_piece_changes_nothing(study, nothing):
    before = study.view()
    nothing(study)
    assert (study.view(), study.host.undos) == (before, [])


DISCARDS = [
    lambda screen: screen.clear(),
    lambda screen: screen.reset(),
    lambda screen: screen.set_rules("english", 10),
    lambda screen: screen.load(PROBLEM, 8),
    lambda screen: screen.start_afresh(),
]
TOUCH_UPS = [lambda screen: screen.edit({"1": None}), lambda screen: screen.set_turn("white")]


@pytest.mark.parametrize("discard", [*DISCARDS, lambda screen: run(screen.open(GAME))])
def test_a_hand_made_position_can_be_brought_back(screen, discard):
    screen.clear()
    screen.edit({"9": "b", "30": "W"})
    assert not screen.host.undos
    discard(screen)
    undo(screen)
    assert screen.game.board.fen() == "B:WK30:B9"


@pytest.mark.parametrize("discard", [*DISCARDS, *TOUCH_UPS, lambda screen: screen.delete()])
@pytest.mark.parametrize("comment", ["", "saved"])
def test_moves_can_be_brought_back_even_by_a_new_worker(screen, discard, comment):
    play(screen, "11-15 23-19 8-11 <")
    screen.comment(comment)
    before = screen.view()
    discard(screen)
    assert "23-19" not in written(screen)
    heir = reloaded(screen)
    run(heir.bring_back(screen.host.undos.pop()))
    assert heir.view() == before
    assert [len(game.main_line()) for game in studies(screen)] == [3] * bool(comment)


def test_undoing_a_deletion_keeps_what_was_written_since(study):
    play(study, "<")
    study.delete()
    study.comment("later")
    play(study, "9-14")
    undo(study)
    [kept] = studies(study)
    assert written(study) == "11-15 23-19 8-11 ( 9-14 ) 22-17"
    assert [node.comment for node in kept.main_line()] == ["", "later", "", "mine"]


def binned(screen):
    library = screen.host.library
    ids = [entry.id for entry in run(library.entries("study")) if entry.place == "bin"]
    return [game_from_plain(record.content) for record in run(library.read(ids))]


def test_the_last_undo_takes_back_every_deletion_in_a_row(study):
    play(study, "<")
    tree = study.view()["tree"]
    study.delete()
    study.delete()
    assert written(study) == "11-15"
    undo(study)
    assert study.view()["tree"] == tree


def test_deleted_notes_wait_in_the_bin_once_and_a_slip_of_the_hand_does_not(study):
    play(study, "4-8")
    study.delete()
    assert not binned(study)
    study.delete()
    study.delete()
    [copy] = binned(study)
    assert [node.comment for node in copy.main_line()] == ["", "", "", "mine", ""]
    assert [undo["lost"] for undo in study.host.undos] == ["moves", "notes", "notes"]
    assert [len(game.main_line()) for game in studies(study)] == [2]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("11 15", "11-15"),
        ("11 - 15", "11-15"),
        ("1. 11-15 22-18 2.15x22", "11-15 22-18 15x22"),
        ("11-15, 23-19!", "11-15 23-19"),
    ],
)
def test_a_typed_line_is_played(screen, typed, line):
    screen.move(typed, Board().fen())
    assert written(screen) == line


def test_a_typed_line_stops_at_its_first_wrong_move(screen):
    with pytest.raises(ValueError, match=r"^4-9 is not"):
        screen.move("11-15 23-19 4-9 22-17", Board().fen())
    assert written(screen) == "11-15 23-19"


def test_marks_shapes_and_tags_survive_links_and_pdn(screen):
    run(screen.open(GAME))
    for nag in 14, 2, 1, 16, 201:
        screen.mark(nag)
    screen.draw("green", 9, 14)
    screen.comment("one\ntwo")
    screen.draw("red", 5, 5)
    screen.tag({"Black": "", "White": 'Bo "B"', "Result": "0-1"})
    view = screen.view()
    last = view["tree"]["items"][-1]
    assert (last["mark"], last["assessment"], last["comment"]) == ("!", "±", "one\ntwo")
    assert [arrow["path"] for arrow in last["diagram"]["arrows"]] == [(5,), (9, 14)]
    assert "22-17! $16 $201" in screen.pdn()
    for game in read_game(screen.pdn()), linked_game(view["link"]):
        assert another_tab(screen, link_params(game)).view()["tree"] == view["tree"]


def test_naming_the_player_who_was_called_red_keeps_the_colours(screen):
    run(screen.open(link_params(Game(Board(), {"Black": "Red", "White": "White"}))))
    screen.tag({"Black": "Ann"})
    assert screen.view()["red_first"]
