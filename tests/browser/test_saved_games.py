"""No game is lost: reloads, closed tabs, two tabs, old addresses, and storage that fails."""

import pytest
from playwright.sync_api import expect

from .actions import play

DENY = """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
    Object.defineProperty(self, name, {get() { throw new DOMException("", "SecurityError"); }});"""
DEAF = "BroadcastChannel.prototype.postMessage = () => {};"
ABOUT_TO_WIN = "index.html#mode=two&fen=B:W19:B6"


def expect_moves(page, *moves):
    expect(page.locator("[data-ply]")).to_have_text(list(moves))


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def expect_games(page, *titles):
    page.locator("[data-tab=library]").click()
    expect(page.locator("[data-record] strong")).to_have_text(list(titles))


def until_stored(page):
    page.wait_for_function("() => !Object.keys(localStorage).join().includes('journal')")


def run_in_workers(context, script):
    def prefixed(route):
        route.fulfill(content_type="text/javascript", body=script + route.fetch().text())

    context.route("**/shell/store.js", prefixed)


def win_in_another_tab(page, context, site):
    page.goto(site + ABOUT_TO_WIN)
    play(page, 6, 10)
    expect_moves(page, "6-10")
    other = context.new_page()
    other.goto(site)
    play(other, 19, 15)
    play(other, 10, 19)
    return other


@pytest.mark.main_flow
def test_a_reload_or_a_new_tab_resumes_the_game_with_its_hints_used(page, context, site):
    # No reply can force a capture here, for which a hint would be free.
    page.goto(f"{site}index.html#mode=cpu&level=novice&fen=B:W25-32:B1-8")
    play(page, 7, 11)
    expect(page.locator("[data-ply]")).to_have_count(2)
    press(page, "Hint (3)")
    expect(page.locator(".game-status")).to_contain_text("Master would play")
    moves = page.locator("[data-ply]").all_inner_texts()
    page.reload()
    expect_moves(page, *moves)
    page.close()
    page = context.new_page()
    page.goto(site)
    expect_moves(page, *moves)
    expect(page.get_by_role("button", name="Hint (2)")).to_be_visible()


def test_a_win_in_another_tab_is_followed_and_outlives_a_reload(page, context, site):
    win_in_another_tab(page, context, site)
    expect(page.locator('[data-result="1-0"]')).to_be_visible()
    page.reload()
    expect_moves(page, "6-10", "19-15", "10x19")
    expect_games(page, "Black wins · Two players")


def test_a_tab_that_missed_the_win_keeps_its_own_game_beside_it(page, context, site):
    run_in_workers(context, DEAF)
    other = win_in_another_tab(page, context, site)
    expect(other.locator("[data-result]")).to_be_visible()
    until_stored(other)
    play(page, 19, 16)
    expect_moves(page, "6-10", "19-16")
    page.reload()
    expect_moves(page, "6-10", "19-16")
    expect_games(page, "Black wins · Two players", "Unfinished · Two players")
    expect(page.locator("[data-record]").last).to_contain_text("Second version")


def test_an_older_tab_does_not_bring_back_a_deleted_game(page, context, site):
    run_in_workers(context, DEAF)
    page.goto(f"{site}index.html#mode=two")
    play(page, 11, 15)
    expect_moves(page, "11-15")
    other = context.new_page()
    other.goto(f"{site}analyse.html#view=library")
    other.get_by_label("Select all 1").check()
    press(other, "Delete")
    expect(other.locator("[data-record]")).to_have_count(0)
    page.reload()
    expect(page.locator('[data-square="11"].movable')).to_be_visible()
    page.locator("[data-tab=library]").click()
    expect(page.get_by_text("Every game you play is kept here")).to_be_visible()


def test_back_and_old_addresses_leave_the_game_in_progress_on_the_board(page, site):
    page.goto(f"{site}index.html#mode=two&size=10")
    page.wait_for_url(f"{site}index.html")
    for screen in "learn", "play":
        page.locator(f"[data-tab={screen}]").click()
        page.wait_for_selector(f"[data-screen={screen}]")
    press(page, "8\u00d78")
    page.wait_for_function("() => document.querySelectorAll('[data-square]').length === 32")
    play(page, 11, 15)
    expect_moves(page, "11-15")
    page.go_back()
    page.go_back()
    expect_moves(page, "11-15")
    bookmark = f"{site}index.html#mode=cpu&level=master&size=10"
    page.goto(bookmark)
    press(page, "Keep playing")
    play(page, 24, 20)
    expect_moves(page, "11-15", "24-20")
    page.goto(bookmark)
    press(page, "Start the new game")
    expect(page.locator("[data-square]")).to_have_count(50)
    expect_games(page, "Unfinished · Two players")
    press(page, "Unfinished")
    expect_moves(page, "11-15", "24-20")


def test_play_goes_on_when_storage_is_denied_and_the_page_says_so(page, context, site):
    page.add_init_script(DENY)
    run_in_workers(context, DENY)
    page.goto(f"{site}index.html#mode=two")
    play(page, 11, 15)
    play(page, 24, 20)
    expect_moves(page, "11-15", "24-20")
    expect(page.locator(".notice")).to_contain_text("not saved yet")
    expect_games(page, "Unfinished · Two players")
    expect(page.get_by_text("only this visit")).to_be_visible()


def test_the_warning_that_nothing_is_saved_outlasts_other_notices(page, context, site):
    run_in_workers(context, DENY)
    page.goto(f"{site}index.html#mode=two")
    play(page, 11, 15)
    warning = page.locator(".notice.error").inner_text()
    for name in "mode", "level", "side":
        page.goto(f"{site}index.html#{name}=nonsense")
        expect(page.locator(".notice").last).to_contain_text(name)
    expect(page.locator(".notice").first).to_have_text(warning)


def test_the_page_says_where_a_game_went_that_left_the_board(page, site):
    page.goto(f"{site}index.html#mode=two")
    play(page, 11, 15)
    expect_moves(page, "11-15")
    page.goto(f"{site}{ABOUT_TO_WIN}")
    expect(page.locator(".notice")).to_contain_text("kept in the Library")
    play(page, 6, 9)
    expect_games(page, *["Unfinished · Two players"] * 2)
    page.get_by_label("Select all 2").check()
    page.get_by_role("button", name="Delete", exact=True).click()
    page.locator("[data-tab=play]").click()
    expect(page.locator(".notice").last).to_contain_text("was deleted")


def test_a_game_played_over_the_quota_is_stored_once_there_is_room(page, context, site):
    tools, origin = context.new_cdp_session(page), site.removesuffix("/some/path/")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page.goto(f"{site}index.html#mode=two")
    play(page, 11, 15)
    expect(page.locator(".notice")).to_contain_text("not saved yet")
    page.reload()
    expect_moves(page, "11-15")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    until_stored(page)
    expect(page.locator(".notice")).to_have_count(0)
    expect_games(page, "Unfinished · Two players")
