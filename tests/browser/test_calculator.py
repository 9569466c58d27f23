import re
from itertools import cycle, pairwise
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from crownhead import Board, Game
from crownhead.notation.link import link_params

from .actions import press

ONE_CAPTURE = "W:W6,22,29:B18,K19"
START = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"


def fen_field(page):
    return page.get_by_label("Position as FEN")


def load(page, fen):
    fen_field(page).fill(fen)
    fen_field(page).press("Enter")


@pytest.mark.main_flow
def test_a_link_opens_analysing_and_a_ranked_move_can_be_played(page, site):
    page.goto(f"{site}analyse.html#fen={ONE_CAPTURE}&size=8")
    engine = page.locator(".analyse-engine")
    expect(page.locator("[data-move]")).to_contain_text(["22x15 Draw"])
    expect(engine).to_contain_text("22x15 is the only capture")
    expect(page.locator(".marks .arrow")).to_have_count(1)
    page.locator('[data-move="22x15"]').dblclick()
    expect(page.locator('[data-move="19x10x1"]')).to_be_visible()
    assert "fen=B:W6,15,29:BK19" in page.url
    press(page, "Previous move", "Classic")
    expect(page.locator('[data-move="22x15"]')).to_contain_text(re.compile(r"\d played +19x10x1"))
    expect(page.locator('[data-term="total"]')).to_be_visible()

    load(page, "W:WK19,K23:B12,K28")
    press(page, "Learned")
    expect(engine.get_by_role("heading")).to_have_text("Red wins in 31 moves")


def test_book_moves_are_marked_among_all_the_others(page, site):
    page.goto(f"{site}analyse.html")
    expect(page.locator('[data-move="11-15"]')).to_contain_text("book")
    expect(page.locator('[data-move="9-13"]')).not_to_contain_text("book")
    expect(page.locator("[data-move]")).to_have_count(7)
    expect(page.get_by_text("Weaker moves are searched to a smaller depth")).to_be_visible()
    expect(page.locator('[data-move="9-13"]')).to_have_accessible_name(
        re.compile(r"depth \d+ 2\d-")
    )


def test_a_search_goes_on_until_it_is_stopped(page, site, check_accessibility):
    page.goto(f"{site}analyse.html#size=10")
    press(page, "Until stopped")
    expect(page.locator("[data-move]")).to_have_count(9)
    page.wait_for_selector('[data-depth]:not([data-depth="1"], [data-depth="2"])')
    press(page, "Stop")
    expect(page.locator(".analyse-engine")).to_have_attribute("aria-busy", "false")
    expect(page.locator("[data-move]")).to_have_count(9)
    check_accessibility(page)


def test_edits_made_before_python_has_loaded_are_kept(page, site, check_accessibility):
    held = []
    page.context.route("**/*.wasm", lambda route: held.append(route))
    page.goto(f"{site}analyse.html")
    press(page, "Set up", "Clear board", "Red man")
    for number in 5, 22, 23, 23:
        page.locator(f'[data-square="{number}"]').click()
    page.get_by_role("button", name="Black king").drag_to(page.locator('[data-square="10"]'))
    page.locator('[data-square="22"]').drag_to(page.locator('[data-square="26"]'))
    press(page, "Red")
    expect(page.locator("[data-piece]")).to_have_count(3)
    expect(page.locator("html")).to_have_attribute("data-engine", "loading")
    check_accessibility(page)

    held[0].continue_()
    expect(fen_field(page)).to_have_value("W:W5,26:BK10")
    expect(page.locator("[data-move]")).to_have_count(3)
    expect(page.locator(".analyse-inks")).to_be_attached()  # The last part to load.
    expect(
        page.get_by_role("button", name="Red man").and_(page.locator("[data-brush]"))
    ).to_have_attribute("aria-pressed", "true")


def test_a_fen_loads_as_people_write_it_or_is_refused_by_name(page, site):
    page.goto(f"{site}analyse.html#fen=W:W18:B18")
    expect(page.get_by_role("alert")).to_contain_text("Square 18 is given more than one piece")
    load(page, '[FEN "w:b17, 12, 5:w31,27,19."]')
    expect(fen_field(page)).to_have_value("W:W19,27,31:B5,12,17")
    load(page, "W:W18,33:B4")
    expect(page.get_by_role("alert")).to_contain_text("Square 33 is not on the 8\xd78 board")
    expect(page.locator("[data-piece]")).to_have_count(6)
    press(page, "Load on 10\xd710 under English rules")
    expect(page.locator("[data-square]")).to_have_count(50)
    load(page, "B:WK11-14,K21-24,K31-34,K41-44:BK18")
    expect(page.locator("[data-move]")).to_have_count(4)
    load(page, "W:W:B22")
    expect(page.locator('[data-result="1-0"]')).to_contain_text("Red has no pieces")


def test_a_late_answer_leaves_the_fen_being_typed(page, site):
    held = []
    page.route("**/worker.js", lambda route: held.append(route))
    page.goto(f"{site}analyse.html")
    load(page, ONE_CAPTURE)
    fen_field(page).fill("W:W18")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.locator('[data-move="22x15"]')).to_be_visible()
    expect(fen_field(page)).to_have_value("W:W18")


def test_a_tree_is_built_kept_and_shared(page, site, new_context):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{site}analyse.html")
    for move in "11-15", "23-19":
        page.locator(f'[data-move="{move}"]').click()
    page.keyboard.press("ArrowLeft")
    page.locator('[data-move="22-18"]').click()
    press(page, "Comment")
    page.keyboard.type("<b>Single corner</b>")
    press(page, "Make main line")
    whole = "1.11-1522-18<b>Single corner</b>1…23-19"
    expect(page.locator(".analyse-tree")).to_have_text(whole)
    page.keyboard.press("ArrowDown")
    press(page, "Delete from here")
    expect(page.locator(".analyse-variation")).to_have_count(0)
    press(page, "Undo", "Copy link")
    expect(page.get_by_text("Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")

    press(page, "Go to the start")
    expect(fen_field(page)).to_have_value(START)
    press(page, "Copy FEN")
    assert page.evaluate("navigator.clipboard.readText()") == START
    with page.expect_download() as download:
        press(page, "Diagram", "Save as SVG")
    page.keyboard.press("Escape")
    assert f"<title>{START}</title>" in download.value.path().read_text()
    press(page, "Embed")
    expect(page.get_by_role("textbox", name="Code to paste")).to_have_value(
        re.compile(f'fen="{START}"')
    )
    page.keyboard.press("Escape")

    load(page, link)
    expect(fen_field(page)).not_to_have_value(START)
    page.goto(f"{site}analyse.html")
    friend = new_context().new_page()
    friend.goto(link)
    for reader in page, friend:
        expect(reader.locator(".analyse-tree")).to_have_text(whole)


def test_a_win_that_the_count_puts_out_of_reach_is_shown_as_a_draw(page, site):
    # The two sides walk loops of different lengths, so that no position comes a third time.
    red = cycle(pairwise([41, 37, 32, 38, 43, 48, 42, 47, 41]))
    black = cycle(pairwise([4, 9, 13, 19, 14, 10, 4]))
    game = Game(Board.from_fen("W:WK41,K50:BK4", size=10))
    for _ in range(23):
        for start, end in next(red), next(black):
            game.play(f"{start}-{end}")
    page.goto(f"{site}analyse.html#{urlencode(link_params(game))}")
    expect(page.locator("[data-move]").first).to_contain_text("Draw win out of reach")
    expect(page.locator(".analyse-engine h2")).to_have_text("A draw with best play")


def centre(page, number):
    box = page.locator(f'[data-square="{number}"]').bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def swipe(page, *numbers):
    screen = page.context.new_cdp_session(page)
    for kind, number in zip(("Start", "Move", "End"), [*numbers, None], strict=True):
        points = [centre(page, number)] if number else []
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def expect_above_the_tab_bar(page, *selectors):
    limit = page.locator(".masthead nav").bounding_box()["y"]
    for selector in selectors:
        box = page.locator(selector).last.bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= limit, selector


def test_red_at_the_bottom_of_a_phone_is_painted_repaired_answered_and_followed(
    new_context, site, check_accessibility
):
    page = new_context(viewport={"width": 375, "height": 553}, has_touch=True).new_page()
    page.goto(f"{site}analyse.html#edit=1")
    press(page, "Red", "Clear board", "Red man")
    swipe(page, 4, 1)
    press(page, "Black man")
    swipe(page, 28, 25)
    expect(page.get_by_role("alert")).to_contain_text("This looks upside down")
    expect_above_the_tab_bar(page, ".board", ".analyse-sides", ".analyse-actions", ".analyse-query")
    check_accessibility(page)
    press(page, "Done", "Red is at the bottom", "Done", "Fast", "I play Red")
    expect(page.locator(".analyse-answer")).to_contain_text("other app, then enter Black")
    expect(page.locator(".analyse-follow")).to_be_in_viewport(ratio=0.95)
    assert "side=white" in page.url
    for number in 5, 9:
        page.locator(f'[data-square="{number}"]').tap()
    expect(page.locator(".analyse-tree button")).to_have_count(3)
    press(page, "Off", "Comment")
    page.keyboard.type("As advised")
    press(page, "Go to the start")
    expect(fen_field(page)).to_have_value("W:W29,30,31,32:B5,6,7,8")
    press(page, "Go to the end")
    expect(page.locator('[data-index="2"]')).to_have_attribute("aria-current", "step")
    page.evaluate("scrollTo(0, 0)")
    expect_above_the_tab_bar(page, ".board", ".analyse-answer", '[data-index="2"]')
    expect_above_the_tab_bar(page, ".analyse-comment")
    check_accessibility(page)

    load(page, "W:Wc3,Ka1:Bd4,f6")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    press(page, "Load under Russian rules")
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)
    press(page, "Play this move")
    expect(page.locator('[data-result="1-0"]')).to_contain_text("White wins")
    expect(page.locator(".analyse-tree")).to_have_text("1.c3xe5xg7")
    press(page, "Play from here")
    expect(page.get_by_text("The game is over in this position")).to_be_in_viewport()
