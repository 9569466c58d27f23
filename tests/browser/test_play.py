"""Whole games, and the board's rules, as a player meets them."""

import time
from itertools import pairwise
from random import Random

import pytest
from playwright.sync_api import expect

from crownhead import Board, Engine, Game
from crownhead.rules.ballots import ballots
from crownhead.rules.openings import opening_name

from .actions import square

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PIECES = """() => Object.fromEntries([...document.querySelectorAll("[data-square][data-piece]")]
    .map(({dataset}) => [dataset.square, dataset.piece]))"""


def button(page, name):
    return page.get_by_role("button", name=name)


def pieces(page):
    return {int(number): piece for number, piece in page.evaluate(PIECES).items()}


def centre(page, number):
    box = square(page, number).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def wait_to_move(page, number):
    page.wait_for_selector(f'[data-square="{number}"]:is(.movable, .forced)')


def click(page, *path):
    wait_to_move(page, path[0])
    for number in path:
        page.mouse.click(*centre(page, number))


def drag(page, *path):
    wait_to_move(page, path[0])
    for start, end in pairwise(path):
        page.mouse.move(*centre(page, start))
        page.mouse.down()
        page.mouse.move(*centre(page, end), steps=2)
        page.mouse.up()


def double_tap(page, x, y):
    """The touches carry their own times, so a busy machine cannot draw them apart."""
    devtools, start = page.context.new_cdp_session(page), time.time()
    for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
        points = [{"x": x, "y": y}] if kind == "touchStart" else []
        touch = {"type": kind, "touchPoints": points, "timestamp": start + step * 0.06}
        devtools.send("Input.dispatchTouchEvent", touch)


def walk(page, *path):
    """Reach each square with the arrow keys, on an 8x8 board with Black at the bottom."""
    wait_to_move(page, path[0])
    for number in path:
        here = int(page.evaluate("document.activeElement.dataset.square"))
        (row, column), (to_row, to_column) = divmod(here - 1, 4), divmod(number - 1, 4)
        keys = ["ArrowUp"] * (to_row - row) + ["ArrowDown"] * (row - to_row)
        keys += ["ArrowLeft"] * (to_column - column) + ["ArrowRight"] * (column - to_column)
        for key in [*keys, "Enter"]:
            page.keyboard.press(key)


def type_move(page, *path):
    wait_to_move(page, path[0])
    page.get_by_label("Type a move").fill("-".join(map(str, path)))
    page.keyboard.press("Enter")


def set_up(page, site, fen, mode="two"):
    page.goto(f"{site}index.html#mode={mode}&fen={fen}")
    page.wait_for_function("() => !location.hash.includes('fen')")


def listed(page):
    return page.locator("[data-ply]")


def finished_game(size):
    game, random = Game(Board(size)), Random(1)
    while not game.outcome:
        game.play(random.choice(game.board.legal_moves()))
    assert game.outcome.winner  # A draw would depend on the moves that are skipped.
    return game


@pytest.mark.main_flow
@pytest.mark.parametrize(("play", "size"), [(drag, 8), (walk, 8), (type_move, 10)])
def test_two_players_finish_a_game(page, site, play, size):
    game = finished_game(size)
    start, *ending = game.by_ply()[-13:]
    set_up(page, site, f"{start.board.fen()}&size={size}")
    square(page, 11).focus()
    for node in ending:
        play(page, *node.move.path)
    expect(page.locator("[data-result]")).to_have_attribute("data-result", game.outcome.result)
    assert pieces(page) == game.board.pieces()


def test_the_move_list_keeps_the_moves_that_have_not_changed(page, site):
    page.goto(site + "#mode=two")
    click(page, 11, 15)
    first = listed(page).element_handle()
    click(page, 23, 19)
    expect(listed(page)).to_have_text(["11-15", "23-19"])
    button(page, "Undo").click()
    click(page, 22, 17)
    expect(listed(page)).to_have_text(["11-15", "22-17"])
    assert first.evaluate("(cell) => cell.isConnected")


def test_a_player_on_a_phone_beats_novice_by_touch(new_context, site, check_accessibility):
    page = new_context(**PHONE, reduced_motion="reduce").new_page()
    page.goto(site)
    button(page, "Novice").tap()
    check_accessibility(page)
    engine = Engine(tables=False)
    while page.wait_for_selector(".movable, .forced, [data-result]").get_attribute("data-square"):
        board = Board.from_pieces(pieces(page), "black")
        for number in engine.best_move(board, nodes=200_000).path:
            square(page, number).tap()
    expect(page.locator('[data-result="1-0"]')).to_contain_text("You won")
    check_accessibility(page)
    page.get_by_role("link", name="My games").tap()
    page.get_by_role("link", name="Progress").tap()
    expect(page.get_by_role("row", name="Novice").get_by_role("cell")).to_have_text(["1", "0", "0"])
    check_accessibility(page)


def test_a_level_and_a_first_move_chosen_before_python_loads_are_kept(page, context, site):
    held = []
    context.route("**/*.wasm", lambda route: held.append(route))
    page.goto(site)
    button(page, "Intermediate").click()
    button(page, "10×10").click()  # noqa: RUF001
    click(page, 18, 23)
    expect(square(page, 23)).to_have_attribute("data-piece", "b")
    expect(page.locator("html")).not_to_have_attribute("data-engine", "ready")
    context.unroute("**/*.wasm")
    expect(listed(page)).to_have_count(2)
    expect(listed(page).first).to_have_text("18-23")
    expect(page.locator(".seat").first).to_contain_text("Intermediate")


def test_the_player_picks_the_route_and_can_back_out(page, site):
    set_up(page, site, "B:W6,7,14,15:B2")
    click(page, 2, 11)
    assert len(pieces(page)) == 5
    page.keyboard.press("Escape")
    click(page, 2, 9, 18)
    expect(listed(page)).to_have_text(["2x9x18"])
    assert pieces(page).keys() == {7, 15, 18}

    set_up(page, site, "B:W14,15,22,23:BK10")
    click(page, 10, 17, 26, 19, 10)
    expect(listed(page)).to_have_text(["10x17x26x19x10"])
    assert pieces(page) == {10: "B"}

    set_up(page, site, "B:W14,32:B18")
    click(page, 18)
    shown = page.locator(".target").all()
    assert {int(target.get_attribute("data-square")) for target in shown} == {22, 23}


def test_a_result_gives_its_reason(page, site):
    result = page.locator("[data-result]")
    set_up(page, site, "B:W29:B18,25", "cpu")
    click(page, 18, 22)
    expect(page.locator('[data-result="1-0"]')).to_contain_text("Red cannot move")

    set_up(page, site, "B:W17:B14", "cpu")
    click(page, 14, 21)
    expect(result).to_contain_text("no pieces left")

    set_up(page, site, "W:WK32:BK1")
    for path in [(32, 27), (1, 6), (27, 32), (6, 1)] * 2:
        expect(result).to_have_count(0)
        click(page, *path)
    expect(page.locator('[data-result="1/2-1/2"]')).to_contain_text("by repetition")

    set_up(page, site, "B:WK32,K28:BK1,K5", "cpu")
    click(page, 1, 6)
    button(page, "Offer draw").click()
    expect(result).to_contain_text("by agreement")


def test_the_count_toward_a_draw_shows_once_it_matters(page, site):
    page.goto(f"{site}index.html#mode=two&size=10&fen=B:WK50,45:BK1")
    black, white = [1, 6, 11, 16, 21, 26, 31], [50, 44, 39, 33, 29, 24, 20]
    for turn in range(6):
        expect(page.locator(".game-quiet")).to_be_hidden()
        click(page, *black[turn : turn + 2])
        click(page, *white[turn : turn + 2])
    expect(page.locator(".game-quiet")).to_contain_text("19 more moves")
    click(page, 31, 36)
    click(page, 45, 40)
    expect(page.locator(".game-quiet")).to_be_hidden()


def test_undo_restores_a_taken_king_and_works_while_the_computer_thinks(page, site):
    set_up(page, site, "B:WK26,32:B22", "cpu")
    click(page, 22, 31)
    expect(listed(page)).to_have_count(2)
    button(page, "Undo").click()
    expect(listed(page)).to_have_count(0)
    assert pieces(page) == {22: "b", 26: "W", 32: "w"}

    page.goto(f"{site}index.html#level=master&size=10")
    click(page, 18)
    square(page, 23).dblclick()
    expect(page.get_by_text("Master is thinking")).to_be_visible()
    button(page, "Undo").click()
    click(page, 16, 21)
    expect(listed(page)).to_have_count(2)
    expect(listed(page).first).to_have_text("16-21")


def test_own_pieces_are_at_the_bottom_and_a_rematch_swaps_colours(page, site):
    page.goto(site)
    click(page, 11, 15)
    assert centre(page, 1)[1] > centre(page, 32)[1]
    button(page, "Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator('[data-result="0-1"]')).to_contain_text("Black resigned")
    expect(button(page, "Rematch")).to_be_focused()
    page.keyboard.press("Enter")
    wait_to_move(page, 21)
    assert centre(page, 1)[1] < centre(page, 32)[1]
    button(page, "Flip board").click()
    assert centre(page, 1)[1] > centre(page, 32)[1]


def test_the_position_shown_is_the_one_copied_and_analysed(page, context, site):
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{site}index.html#mode=two")
    click(page, 11, 15)
    click(page, 24, 20)
    expect(listed(page)).to_have_count(2)
    button(page, "Previous move").click()
    expect(square(page, 24)).to_have_attribute("data-piece", "w")
    button(page, "Copy position").click()
    shown = Board().play("11-15")
    assert page.evaluate("navigator.clipboard.readText()") == shown.fen()
    button(page, "Analyse").click()
    expect(page.locator('[data-move="24-20"]')).to_be_visible()
    assert pieces(page) == shown.pieces()


def test_a_game_is_announced_and_worded_in_japanese(new_context, site, check_accessibility):
    page = new_context(locale="ja", color_scheme="dark").new_page()
    page.goto(f"{site}index.html#mode=cpu&fen=B:W17:B14")
    click(page, 14, 21)
    expect(page.locator("[data-result]")).to_contain_text("あなたの勝ち")
    expect(page.locator("[aria-live]").filter(has_text="あなたの勝ち")).to_have_count(1)
    check_accessibility(page)


def test_a_ballot_plays_three_plies_and_its_opening_is_named(page, site):
    page.goto(site + "index.html#mode=two")
    button(page, "Random ballot").click()
    expect(page.locator("[data-ply]")).to_have_count(3)
    game = Game()
    for move in page.locator("[data-ply]").all_inner_texts():
        game.play(move)
    assert tuple(map(str, game.moves)) in {each.moves for each in ballots() if each.accepted}
    expect(page.get_by_text(f"Opening: {opening_name(game.node)}", exact=True)).to_be_visible()


def test_a_links_rules_become_those_of_every_screen(page, site):
    page.goto(f"{site}analyse.html#rules=International")
    expect(square(page, 50)).to_have_attribute("data-piece", "w")
    page.get_by_role("navigation").get_by_role("link", name="Play").click()
    expect(page.locator('[data-screen="play"] [data-square="50"]')).to_be_visible()
    click(page, 32, 28)
    expect(listed(page)).to_have_count(2)
    page.get_by_role("navigation").get_by_role("link", name="Puzzles").click()
    expect(page.locator('[data-screen="puzzles"] [data-square="50"]')).to_be_visible()


def test_other_rules_are_chosen_and_played_before_python_loads(page, context, site):
    held = []
    context.route("**/shell/worker.js", lambda route: held.append(route))
    page.goto(site)
    page.locator(".rules-label").click()
    button(page, "Shashki").click()
    expect(square(page, 22)).to_have_accessible_name("c3, White man, can move")
    assert centre(page, 29)[1] > centre(page, 4)[1]
    click(page, 22, 18)
    button(page, "Settings").click()
    button(page, "日本語").click()
    expect(page.locator(".seat").last).to_have_text("あなた準備しています…")
    button(page, "English").click()
    page.keyboard.press("Escape")
    held[0].continue_()
    expect(listed(page)).to_have_count(2)
    expect(listed(page).first).to_have_text("c3-d4")

    tip = page.locator(".board-tip")
    set_up(page, site, "W:WKa1:Bc3,f4&rules=russian")
    click(page, 29, 18)
    expect(tip).to_contain_text("must land where it can capture again")
    square(page, 28).click()
    expect(listed(page)).to_have_text(["a1xe5xh2"])
    expect(page.locator(".seat").last).to_contain_text("has taken 2 pieces")

    # Several landings lie between the two pieces, and nobody is asked to pick one.
    set_up(page, site, "W:WK46,36:B37,14,31&rules=international")
    square(page, 36).click()
    expect(tip).to_contain_text("most pieces that you can, here 2")
    click(page, 46, 5)
    expect(listed(page)).to_have_count(1)
    assert pieces(page) == {5: "W", 31: "b", 36: "w"}

    set_up(page, site, "B:W14,32:B1,9")
    square(page, 1).click()
    square(page, 5).click()
    button(page, "Make jumps optional").click()
    expect(page.locator(".rules-label")).to_contain_text("Casual")
    click(page, 9, 13)
    expect(listed(page)).to_have_text(["9-13"])

    page.locator(".rules-label").click()
    button(page, "Shashki").click()
    button(page, "Start the new game").click()
    expect(page.locator(".rules-label")).to_contain_text("Russian")


def test_the_smallest_phone_keeps_what_matters_in_view(new_context, site):
    page = new_context(**PHONE | {"viewport": {"width": 320, "height": 553}}).new_page()
    is_clear_of_tab_bar = """(selector) => {
        const { top, bottom } = document.querySelector(selector).getBoundingClientRect();
        return top >= 0 && bottom <= document.querySelector("nav").getBoundingClientRect().top;
    }"""
    page.goto(f"{site}index.html#mode=two&rules=international")
    click(page, 32, 28)
    expect(listed(page)).to_have_count(1)
    for selector in ".stage-board", ".stack > .game-actions":
        assert page.evaluate(is_clear_of_tab_bar, selector)
    page.evaluate("location.hash = 'clock=sundial'")
    notice = page.locator(".notice").bounding_box()
    assert notice["y"] + notice["height"] < page.locator(".board").bounding_box()["y"]

    # The second tap would land on the backdrop of the question, and close it.
    box = button(page, "Resign").bounding_box()
    double_tap(page, box["x"] + 9, box["y"] + 9)
    page.get_by_role("dialog").get_by_role("button", name="Black").tap()
    expect(page.locator('[data-result="2-0"]')).to_contain_text("White wins")
    page.wait_for_function(is_clear_of_tab_bar, arg="[data-result]")
    expect(page.locator(".celebration")).to_be_visible()

    button(page, "New game").press("Enter")
    page.wait_for_function(is_clear_of_tab_bar, arg=".stage-board")
    assert page.evaluate("document.activeElement !== document.body")
    button(page, "Settings").tap()
    expect(button(page, "Black and white")).to_have_attribute("aria-pressed", "true")
    expect(button(page, "Black and red")).to_have_count(0)
    page.evaluate("location.hash = 'rules=italian'")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("alert")).to_contain_text("italian")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_phone_numbers_the_squares_under_pieces_and_names_who_is_thinking(new_context, site):
    page = new_context(**PHONE).new_page()
    page.goto(site)
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")
    page.evaluate("""() => new MutationObserver(() => {
        window.thinker ??= document.body.textContent.match(/(Matched|Computer) is thinking/)?.[1];
    }).observe(document.body, { subtree: true, childList: true, characterData: true })""")
    click(page, 11, 15)
    expect(listed(page)).to_have_count(2)
    assert page.evaluate("window.thinker") == "Computer"
    number = square(page, 15).evaluate("(one) => getComputedStyle(one, '::before').content")
    assert number == '"15"'


def test_a_new_visitor_has_a_rating_that_follows_a_result(page, site, check_accessibility):
    page.goto(site)
    expect(button(page, "Matched")).to_have_attribute("aria-pressed", "true")
    rival, rating = page.locator(".seat-rating").all()
    expect(rival).to_have_text("Computer")
    expect(rating).to_have_text("Rating 900")
    click(page, 11, 15)
    expect(listed(page)).to_have_count(2)
    button(page, "Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(rating).to_have_text("580 (-320)")
    expect(page.locator(".game-score")).to_be_hidden()
    expect(page.get_by_role("link", name="Take a lesson")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Your rating is now 580 (-320).")).to_be_visible()
    check_accessibility(page)
    page.get_by_role("link", name="My games").click()
    page.get_by_role("link", name="Progress").click()
    expect(page.get_by_role("row", name="580")).to_contain_text("1 game")


def test_a_clock_pauses_while_the_board_is_away_and_its_flag_ends_the_game(page, site):
    page.goto(f"{site}index.html#mode=two")
    page.get_by_label("Clock").select_option("30+0")
    click(page, 11, 15)
    white = page.locator('.seat:has(> [data-side="white"]) .game-clock')
    expect(white).to_contain_text("29:")
    expect(page.locator(".game-status")).to_be_hidden()
    page.get_by_role("link", name="My games").click()
    page.wait_for_selector("[data-record]")
    page.go_back()
    button(page, "Resume").click()
    expect(white).not_to_have_text(white.inner_text())
    expect(button(page, "Resume")).to_be_hidden()
    button(page, "New game").click()
    page.goto(f"{site}index.html#clock=0.02+0")
    expect(white).to_have_text("0:01")
    click(page, 11, 15)
    expect(page.locator('[data-result="1-0"]')).to_contain_text("ran out of time")
