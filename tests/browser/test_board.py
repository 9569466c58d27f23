"""The board, used as a player uses it, in the calculator."""

import re

import pytest
from playwright.sync_api import expect


class BoardPage:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.tip = page.locator(".board-tip")

    def open(self, fen, size=8):
        self.page.goto(f"{self.site}analyse.html#fen={fen}&size={size}")
        expect(self.page.get_by_label("Position as FEN")).to_have_value(fen)
        expect(self.page.locator("[data-depth]")).to_be_visible()

    def square(self, number):
        return self.page.locator(f'[data-square="{number}"]')

    def click(self, *numbers):
        for number in numbers:
            self.square(number).click()

    def marked(self, selector):
        squares = self.page.locator(f"[data-square]{selector}")
        return sorted(squares.evaluate_all("all => all.map((one) => +one.dataset.square)"))

    def expect_played(self, *moves):
        expect(self.page.locator(".analyse-tree button")).to_have_text(
            [re.compile(rf"(^|[.…]){move}$") for move in moves]
        )


@pytest.fixture
def board(page, site):
    return BoardPage(page, site)


@pytest.mark.main_flow
def test_a_forced_capture_glows_and_is_explained(board):
    board.open("B:W14,32:B1,9")
    assert (board.marked(".forced"), board.marked(".movable")) == ([9], [])
    board.click(1)
    board.click(5)
    expect(board.tip).to_contain_text("glowing piece on 9")
    assert (board.marked(".selected"), board.marked("[data-piece]")) == ([], [1, 9, 14, 32])
    board.square(9).drag_to(board.square(18))
    board.expect_played("9x18")
    expect(board.tip).to_be_empty()
    expect(board.square(32)).to_have_class("movable")
    board.click(32, 24)
    expect(board.tip).to_contain_text("moves diagonally forward")


def test_the_tip_and_the_glow_make_way_for_a_jump_across_the_board(board):
    board.open("B:W7,15,24,30:B3,9")
    board.click(9)
    expect(board.tip).to_contain_text("glowing piece on 3")
    board.click(3)
    expect(board.tip).to_be_empty()
    board.click(10)
    assert (board.marked(".forced"), board.marked(".target")) == ([], [28])


def test_a_chain_is_finished_by_the_piece_that_began_it(board):
    board.open("B:W14,16,23:B9,11")
    board.click(9)
    assert (board.marked(".landing"), board.marked(".target")) == ([18], [27])
    board.click(18)
    assert board.marked("[data-piece]") == [9, 11, 14, 16, 23]
    board.click(20, 11, 20)  # The first click backs out of the chain, and moves nothing.
    board.expect_played("11x20")
    assert board.marked("[data-piece]") == [9, 14, 20, 23]


def test_each_route_between_the_same_ends_can_be_played(board):
    board.open("B:W6,7,14,15:B2")
    board.click(2, 18)
    expect(board.tip).to_contain_text("More than one route")
    board.click(9, 9, 11, 18)
    board.expect_played("2x11x18")
    board.page.keyboard.press("ArrowLeft")
    expect(board.square(2)).to_have_class("forced")
    board.click(2, 9, 18)
    board.expect_played("2x11x18", "2x9x18")

    board.open("B:W14,15,22,23:BK10")
    board.click(10, 19, 26, 17, 10)
    board.expect_played("10x19x26x17x10")
    expect(board.page.locator("[data-piece]")).to_have_attribute("data-piece", "B")
    expect(board.page.locator(".pieces .piece")).to_have_count(1)


def test_a_crowning_is_announced_and_a_step_back_undoes_it(board):
    board.open("B:WK26,32:B22")
    board.click(22)
    board.square(31).dblclick()
    board.expect_played("22x31")
    expect(board.square(31)).to_have_accessible_name(re.compile("31, Black king"))
    expect(board.page.get_by_role("log")).to_have_text("Black jumps 22 to 31, taking 26. Crowned.")
    board.page.get_by_role("button", name="Previous move").click()
    expect(board.square(22)).to_have_attribute("data-piece", "b")
    expect(board.square(26)).to_have_attribute("data-piece", "W")
    expect(board.page.locator(".pieces .piece")).to_have_count(3)


def test_a_russian_man_wears_its_crown_from_the_far_row_on(board):
    board.page.goto(f"{board.site}analyse.html#rules=russian&fen=W:Wb6:Bc7,f6,h8")
    expect(board.page.locator("[data-depth]")).to_be_visible()
    kings = board.page.locator('.pieces [data-kind="W"]')
    board.click(9, 2)
    expect(kings).to_have_count(1)
    board.click(2)
    expect(kings).to_have_count(0)


def test_the_keyboard_alone_moves_by_arrows_or_by_typing(board):
    board.open("B:W31,40:B11,12", size=10)
    keys = board.page.keyboard
    board.page.get_by_role("button", name="Settings").focus()
    for key in "Tab", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "Enter":
        keys.press(key)
    assert (board.marked(".selected"), board.marked(".target")) == ([11], [16, 17])
    keys.press("Escape")
    assert not board.marked(".selected")
    for key in "Space", "ArrowUp", "Enter":
        keys.press(key)
    board.expect_played("11-16")

    entry = board.page.get_by_label("Type a move")
    entry.fill("31-20")
    entry.press("Enter")
    expect(board.page.get_by_role("alert")).to_contain_text("The legal moves are 31-26")
    entry.fill("31 27")
    entry.press("Enter")
    board.expect_played("11-16", "31-27")


def test_moves_made_before_the_last_is_answered_are_kept_in_order(board):
    board.open("B:W22,23:B11,12")
    clicks = "(all) => all.map((n) => document.querySelector(`[data-square='${n}']`).click())"
    board.page.evaluate(clicks, [11, 15, 15, 22, 17, 12, 16])
    board.expect_played("11-15", "22-17", "12-16")


def test_a_finger_taps_or_drags(new_context, site):
    context = new_context(has_touch=True, is_mobile=True, viewport={"width": 360, "height": 740})
    board = BoardPage(context.new_page(), site)
    board.open("B:W22,23:B11,12")
    board.square(11).tap()
    board.square(15).tap()
    expect(board.square(22)).to_have_class("movable")
    finger = context.new_cdp_session(board.page)
    for event, number in ("touchStart", 22), ("touchMove", 17):
        box = board.square(number).bounding_box()
        point = {"x": box["x"] + 20, "y": box["y"] + 20}
        finger.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": [point]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    board.expect_played("11-15", "22-17")
    assert board.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_jump_is_animated_hop_by_hop_unless_motion_is_reduced(board):
    board.page.add_init_script("""
        const { animate } = Element.prototype;
        window.journeys = [];
        Element.prototype.animate = function (frames, timing) {
          if (frames[0]?.transform) journeys.push(frames.length);
          return animate.call(this, frames, timing);
        }""")
    for motion, journeys in ("reduce", []), ("no-preference", [3]):
        board.page.emulate_media(reduced_motion=motion)
        board.open("B:W14,23,32:B9")
        board.page.evaluate("journeys.length = 0")
        board.click(9, 27)
        board.expect_played("9x18x27")
        assert board.page.evaluate("journeys") == journeys
