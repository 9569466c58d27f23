"""The Puzzles tab. tests/app/test_puzzles.py has its logic."""

import re

from playwright.sync_api import expect

from crownhead import Rules
from crownhead.coach.puzzles import packaged

from .actions import press

CLIPBOARD = ["clipboard-read", "clipboard-write"]
PIECES = "(all) => all.map(({ dataset }) => [Number(dataset.square), dataset.piece])"


def puzzle_shown(page, rules="english"):
    expect(page.locator("[data-puzzle=asking] .movable").first).to_be_visible()
    pieces = dict(page.locator("[data-piece]").evaluate_all(PIECES))
    return next(each for each in packaged(Rules.of(rules)) if each.board.pieces() == pieces)


def play(page, *moves):
    for move in moves:
        expect(page.locator(f'[data-square="{move.path[0]}"]')).to_have_class(
            re.compile("movable|forced")
        )
        page.get_by_label("Type a move").fill(str(move))
        page.keyboard.press("Enter")


def test_a_miss_is_answered_and_the_puzzle_then_solved_and_shared(
    new_context, site, check_accessibility
):
    phone = {"viewport": {"width": 320, "height": 553}, "permissions": CLIPBOARD}
    page = new_context(**phone).new_page()
    page.goto(site)
    page.get_by_role("link", name="Puzzles").click()
    puzzle, prompt = puzzle_shown(page), page.locator(".puzzles-prompt")
    tabs = page.get_by_role("navigation", name="Sections")
    for part in page.locator(".board"), tabs.get_by_role("link").last:
        expect(part).to_be_in_viewport(ratio=0.99)
    hint = page.get_by_role("button", name="Hint").bounding_box()
    assert hint["y"] + hint["height"] <= tabs.bounding_box()["y"]

    play(page, next(move for move in puzzle.board.legal_moves() if move != puzzle.moves[0]))
    expect(prompt).to_contain_text(re.compile("is not the solution. After|but not enough"))
    expect(page.locator(".board")).to_be_in_viewport(ratio=0.99)
    page.reload()
    press(page, "Try again")
    play(page, *puzzle.moves[::2])
    expect(prompt).to_contain_text(re.compile(r"after a miss.*estimated rating: .*\(\u2212\d+\)"))
    expect(page.locator(".puzzles-themes a")).to_have_count(len(puzzle.themes))
    check_accessibility(page)

    press(page, "Copy link")
    expect(page.get_by_text("Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    press(page, "Embed")
    expect(page.get_by_role("textbox", name="Code")).to_have_value(re.compile("puzzle solution="))
    page.keyboard.press("Escape")
    press(page, "Next puzzle")
    assert puzzle_shown(page) != puzzle
    page.goto(link)
    expect(page.get_by_role("heading", name="A puzzle from a link")).to_be_attached()
    assert puzzle_shown(page) == puzzle


def test_the_daily_puzzle_is_marked_and_the_green_button_leads_to_the_streak(page, site):
    page.goto(site + "index.html#mode=puzzles&way=daily")
    puzzle, daily = puzzle_shown(page), page.get_by_role("link", name="Daily")
    green = page.locator(".puzzles-response .primary:visible")
    expect(daily).to_have_accessible_description("Today\u2019s puzzle is waiting")
    press(page, "Show the solution")
    expect(green).to_have_text("Play it")
    green.click()
    play(page, *puzzle.moves[::2])
    expect(green).to_have_text("Next puzzle")
    expect(daily).to_have_accessible_description("")


def test_the_daily_puzzle_and_a_run_work_offline_and_reach_the_library(new_context, host_site):
    site, page = host_site(), new_context(service_workers="allow").new_page()
    page.goto(site.url + "index.html#rules=russian")
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    site.stop()
    page.goto(site.url + "index.html#mode=puzzles&way=daily&rules=russian")
    play(page, *puzzle_shown(page, "russian").moves[::2])
    expect(page.locator(".puzzles-prompt")).to_contain_text("Your streak has begun")

    page.get_by_role("link", name="3 minutes").click()
    press(page, "Start a run")
    play(page, *puzzle_shown(page, "russian").moves[::2])
    expect(page.get_by_text("Score 1")).to_be_visible()
    page.reload()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"[0-2]:\d\d"))
    press(page, "End the run")
    expect(page.get_by_text("A new best score")).to_be_visible()

    page.goto(site.url + "analyse.html#view=library&shelf=progress")
    row = page.locator(".library-puzzles").get_by_role("row", name="Russian")
    expect(row.get_by_role("cell")).to_have_text([re.compile(r"\d+"), "1", "1"])
    press(page, "Erase progress")
    press(page, "Delete for good")
    expect(row).to_be_hidden()
