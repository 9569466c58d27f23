"""Collections in the library: nothing is lost, and the player's place is kept."""

import pytest
from playwright.sync_api import expect

from .actions import play, press

COLLECTION = "analyse.html#view=collection"
MATCH = "".join(
    f'[Black "{black}"] [White "{white}"] [Event "Game {number}"] 11-15 23-19 8-11 {result}\n'
    for number, (black, white, result) in enumerate(
        [("MF Tinsley", "W Hellman", "1-0"), ("Hellman, W.", "Tinsley, M.", "1/2-1/2")] * 60, 1
    )
)
PROBLEMS = """
[Event "First"] [Black "Red"] [White "White"] [FEN "W:W19:B15"] 0-1
[Event "Second"] [Black "Red"] [White "White"] [FEN "B:W19:B15"] 1-0
"""
WATCH_FOR_ROWS = """new MutationObserver(() => {
  window.hadRows ||= Boolean(document.querySelector("[data-game]"));
}).observe(document.body, { childList: true, subtree: true })"""


def open_file(page, site, name, text):
    page.goto(f"{site}{COLLECTION}&collection=none")
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.set_input_files(".collection-welcome input[type=file]", file)


def keep(page, site, name, text):
    open_file(page, site, name, text)
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    return page.url


@pytest.mark.main_flow
def test_a_second_file_or_a_refused_one_leaves_the_first_collection(page, site, tmp_path):
    (original := tmp_path / "match.pdn").write_text(MATCH)
    page.goto(site + COLLECTION)
    page.set_input_files("input[type=file]", original)
    expect(page.get_by_role("heading", name="match.pdn")).to_be_visible()
    first = page.url
    original.unlink()
    keep(page, site, "problems.pdn", PROBLEMS)
    open_file(page, site, "foreign.pdn", '[GameType "40"] 32-28 * [GameType "40"] 31-27 *')
    expect(page.get_by_role("alert")).to_contain_text("Game 1")
    page.reload()
    page.get_by_role("link", name="Collections").click()
    expect(page.get_by_text("problems.pdn")).to_be_visible()
    expect(page.get_by_text("match.pdn")).to_be_visible()
    expect(page.get_by_text("foreign.pdn")).to_have_count(0)
    page.goto(first)
    expect(page.locator("[data-found]")).to_have_text("120 of 120 games")

    page.goto(site + "analyse.html")
    page.get_by_role("button", name="Find in games").click()
    expect(page.get_by_role("link", name="problems.pdn")).to_contain_text("No game reaches it")
    page.get_by_role("link", name="match.pdn 120 games reach it").click()
    expect(page.locator("[data-found]")).to_contain_text("with the position on the board")


def test_the_list_is_as_it_was_left_and_a_new_page_starts_at_the_top(page, site):
    page.set_viewport_size({"width": 375, "height": 553})
    keep(page, site, "match.pdn", MATCH)
    page.get_by_label("Player").fill("Hellman vs Tinsley")
    expect(page.locator(".collection-score")).to_have_text(
        "Hellman won 0 · Tinsley won 60 · 60 drawn"
    )
    page.get_by_role("button", name="Reverse the order").click()
    page.locator('[data-game="80"]').scroll_into_view_if_needed()
    page.get_by_role("button", name="Next page").click()
    expect(page.locator("[data-game]").first).to_have_attribute("data-game", "70")
    scrolled = "[scrollY, document.querySelector('.collection-games').scrollTop]"
    assert page.evaluate(scrolled)[1] == 0

    game = page.locator('[data-game="40"]')
    expect(game).to_contain_text("11-15 23-19 8-11")
    game.evaluate("row => row.scrollIntoView({block: 'center'})")
    place = page.evaluate(scrolled)
    assert all(place)
    game.get_by_role("button").first.click()
    expect(page.locator("[data-screen=analyse]")).to_be_visible()
    page.go_back()
    expect(game).to_have_attribute("aria-current", "true")
    assert page.evaluate(scrolled) == place


def test_a_comment_on_a_game_is_there_on_coming_back_to_it(page, site, check_accessibility):
    keep(page, site, "match.pdn", MATCH)
    page.get_by_label("Result").select_option("1-0")
    expect(page.locator("[data-found]")).to_have_text("60 of 120 games")
    page.locator('[data-game="1"] button').first.click()
    bar = page.get_by_role("navigation", name="collection")
    expect(bar).to_contain_text("1 of 60")
    expect(bar.get_by_role("button", name="Previous game")).to_be_disabled()
    page.get_by_role("button", name="Comment", exact=True).click()
    page.keyboard.type("Mine")
    check_accessibility(page)

    tree = page.locator(".analyse-tree")
    bar.get_by_role("button", name="Next game").click()
    expect(bar).to_contain_text("2 of 60")
    assert page.url.endswith("%2F3")
    expect(tree).not_to_contain_text("Mine")
    page.reload()
    bar.get_by_role("button", name="Previous game").click()
    expect(tree).to_contain_text("Mine")

    bar.get_by_role("link", name="match.pdn").click()
    expect(page.locator("[data-game]", has_text="Your notes")).to_have_attribute("data-game", "1")
    page.locator('[data-game="5"] button').first.click()
    expect(bar).to_contain_text("3 of 60")
    page.go_back()
    page.locator('[data-game="1"] button').first.click()
    expect(tree).to_contain_text("Mine")


def test_the_page_asks_for_the_rules_that_the_moves_leave_open(page, site, check_accessibility):
    letters = '[White "Anna"] 1. c3-d4 f6-e5 2. d4:f6 g7:e5 1-0\n'
    keep(page, site, "mixed.pdn", letters * 2 + '[White "Ton"] 1. 32-28 19-23 1-0')
    expect(page.get_by_role("heading", name="Which rules for these 2 games?")).to_be_in_viewport()
    check_accessibility(page)
    page.click("[data-rules=brazilian]")
    expect(page.locator('[data-game="1"]')).to_contain_text("Brazilian")
    expect(page.locator('[data-game="3"]')).to_contain_text("2\u20130")
    page.get_by_label("Rules", exact=True).first.select_option("international-10")
    expect(page.locator("[data-found]")).to_have_text("1 of 3 games")
    expect(page.locator("[data-continuation]")).to_have_attribute("data-continuation", "32-28")

    page.get_by_role("button", name="Open PDN").click()
    page.get_by_label("Or paste PDN").fill(letters)
    page.get_by_role("button", name="Open the text").click()
    page.get_by_role("dialog", name="Which rules?").locator("[data-rules=russian]").click()
    expect(page.locator("[data-screen=analyse]")).to_be_visible()
    assert "rules=russian" in page.url


def test_solved_marks_of_two_tabs_add_up(context, site, check_accessibility):
    older, newer = context.new_page(), context.new_page()
    address = keep(older, site, "problems.pdn", PROBLEMS)
    expect(older.locator('[data-game="2"]')).to_contain_text("Red to move and win")
    expect(older.locator(".thumbnail")).to_have_count(2)
    newer.goto(address + "&problem=1")
    play(newer, 19, 10)
    expect(older.locator('[data-game="1"]')).to_contain_text("Solved")
    check_accessibility(older)

    older.get_by_role("link", name="Endgames").click()
    expect(older.locator(".practice-endings").first).to_be_visible()
    newer.goto(site + "index.html#mode=practice&ending=stop_the_man")
    state = newer.locator("[data-playout]")
    expect(newer.locator(".game-status")).to_contain_text("Best play wins")
    while state.get_attribute("data-playout") != "solved":
        newer.get_by_role("button", name="Hint").click()
        status = newer.locator(".game-status", has_text="Hint:").inner_text()
        play(newer, *status.split()[1].replace("x", "-").split("-"))
        expect(newer.locator(".game-status")).not_to_contain_text("Hint:")
        expect(state).not_to_have_attribute("data-playout", "replying")
    older.get_by_role("link", name="The opposition").click()
    expect(older.locator(".game-status")).to_contain_text("Best play wins")
    newer.goto(site + "index.html#mode=practice")
    newer.reload()
    expect(newer.get_by_role("link", name="Catch the runaway")).to_contain_text("Solved")
    newer.goto(address)
    expect(newer.locator('[data-game="1"]')).to_contain_text("Solved")


def test_international_problems_fit_the_narrowest_phone(page, site):
    page.set_viewport_size({"width": 320, "height": 553})
    keep(page, site, "shots.pdn", '[GameType "20"] [FEN "W:W32,37:B28"] 1. 32x23 2-0\n' * 2)
    expect(page.locator(".collection-steps .rules-label")).to_be_visible()
    assert not page.locator("option[value=ballot]").count()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.get_by_role("button", name="Solve against the engine").last.click()
    expect(page.locator(".seat .rules-label")).to_be_in_viewport(ratio=1)


def test_a_lone_game_says_where_it_is_kept(page, site):
    page.goto(site + "analyse.html#view=library")
    page.locator("[data-shelf=collections]").click()
    press(page, "Import PDN")
    page.get_by_label("Or paste PDN").fill("11-15 23-19")
    press(page, "Open the text")
    expect(page.locator(".notice")).to_contain_text("kept in your library under Studies")


def test_finding_a_position_never_shows_the_list_from_before(page, site):
    keep(page, site, "match.pdn", MATCH)
    page.locator("[data-tab=analyse]").click()
    page.locator('[data-move="9-13"]').click()
    expect(page.locator(".analyse-tree")).to_have_text("1.9-13")
    page.evaluate(WATCH_FOR_ROWS)
    press(page, "Find in games")
    expect(page.locator("[data-found]")).to_have_attribute("data-found", "0")
    assert not page.evaluate("window.hadRows")
