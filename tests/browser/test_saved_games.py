"""Nothing is lost: reloads, closed tabs, two tabs, and storage that fails."""

import json

import pytest
from playwright.sync_api import expect

from crownhead.notation.pdn import read_records

STORE = """(records) => new Promise((resolve) => {
    const request = indexedDB.open("crownhead-games");
    request.onsuccess = () => {
        const transaction = request.result.transaction("games", "readwrite");
        for (const game of records) transaction.objectStore("games").put(game, [game.started]);
        transaction.oncomplete = resolve;
    };
})"""
DENY = """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }})"""
FILL = """Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
    throw new DOMException("", "QuotaExceededError");
}"""
RECORD = {
    "version": 1,
    "setup": {"mode": "cpu", "level": "master", "side": "black", "size": 8, "opening": "standard"},
    "start": "B:W21-32:B1-12",
    "moves": "11-15 23-19",
    "settled": {"winner": "white", "reason": "resignation"},
    "hints": 0,
    "hint": None,
    "standing": "lost",
}


def play(page, start, end):
    page.locator(f'[data-square="{start}"]:is(.movable, .forced)').click()
    page.locator(f'[data-square="{end}"]').click()


def expect_moves(page, *moves):
    expect(page.locator("[data-ply]")).to_have_text(list(moves))


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path()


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


def test_two_tabs_that_go_on_from_one_game_keep_both_games(page, context, site):
    page.goto(f"{site}index.html#mode=two")
    play(page, 11, 15)
    expect_moves(page, "11-15")
    other = context.new_page()
    other.goto(site)
    play(other, 24, 20)
    expect_moves(other, "11-15", "24-20")
    play(page, 23, 19)
    expect_moves(page, "11-15", "23-19")
    other.reload()
    expect_moves(other, "11-15", "24-20")
    other.close()
    press(page, "Your games")
    expect(page.locator(".play-games li")).to_have_count(2)
    press(page, "Resume")
    expect_moves(page, "11-15", "24-20")


@pytest.mark.parametrize("fault", [DENY, FILL], ids=["denied", "full"])
def test_play_goes_on_when_storage_fails_and_the_page_says_so(page, site, fault):
    page.add_init_script(fault)
    page.goto(f"{site}index.html#mode=two")
    play(page, 11, 15)
    play(page, 24, 20)
    expect_moves(page, "11-15", "24-20")
    expect(page.locator(".notice")).to_contain_text("nothing is being saved")


def test_games_export_as_pdn_and_unreadable_ones_are_set_aside(page, site):
    page.goto(f"{site}index.html#mode=two&fen=B:W6,7,14,15:B2")
    play(page, 2, 11)
    page.locator('[data-square="18"]').click()
    expect_moves(page, "2x11x18")
    unreadable = [RECORD | {"started": 1, "version": 2}, RECORD | {"started": 2, "moves": "1-32"}]
    page.evaluate(STORE, unreadable + [RECORD | {"started": 3 + index} for index in range(60)])
    press(page, "Your games")
    expect(page.locator(".play-games li")).to_have_count(20)
    press(page, "Show more")
    expect(page.locator(".play-games li")).to_have_count(40)

    pdn = downloaded(page, "Export as PDN")
    assert [record.tags["Result"] for record in read_records(pdn)] == ["0-1"] * 60 + ["*"]
    assert "2x11x18" in pdn.read_text(encoding="utf-8")
    expect(page.get_by_role("dialog")).to_contain_text("2 saved games could not be read")
    aside = json.loads(downloaded(page, "Download").read_bytes())
    assert sorted(aside, key=lambda record: record["started"]) == unreadable

    page.get_by_role("button", name="Delete", disabled=False).first.click()
    page.get_by_role("dialog").last.get_by_role("button", name="Delete").click()
    lost = page.get_by_role("row", name="Master").get_by_role("cell").last
    expect(lost).to_have_text("59")
    press(page, "Review")
    page.wait_for_selector('[data-screen="review"]')
