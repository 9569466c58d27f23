"""The Library tab, its backups, and what the first release stored."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from crownhead.notation.pdn import read_records

# Written by the site at d72babe, in Chromium.
RELEASED = json.loads((Path(__file__).parents[1] / "data/browser-storage-1.json").read_bytes())
STORE = """async (stored) => {
    Object.assign(localStorage, stored.localStorage);
    Object.assign(sessionStorage, stored.sessionStorage);
    const request = indexedDB.open("crownhead-games", 1);
    request.onupgradeneeded = () => {
        for (const [name, rows] of Object.entries(stored.database)) {
            const store = request.result.createObjectStore(name);
            for (const [key, record] of rows) store.put(record, key);
        }
    };
    await new Promise((resolve) => { request.onsuccess = resolve; });
    request.result.close();
    const root = await navigator.storage.getDirectory();
    const folder = await root.getDirectoryHandle("crownhead-collection", { create: true });
    for (const [name, text] of Object.entries(stored.files)) {
        const file = await folder.getFileHandle(name, { create: true });
        await new Blob([text]).stream().pipeTo(await file.createWritable());
    }
}"""
GAMES = [
    "Unfinished · Two players",
    "Unfinished · Two players",
    "Red wins · Two players",
    "You lost · Novice",
    "A game that could not be read",
]


@pytest.fixture
def upgraded(page, site):
    blank = '<link rel="icon" href="data:,">'
    page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=blank))
    page.goto(f"{site}blank")
    page.evaluate(STORE, RELEASED)
    page.goto(f"{site}analyse.html#view=library")
    expect(rows(page)).to_have_text(GAMES)
    return page


def rows(page):
    return page.locator("[data-record] strong")


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def turn_to(page, shelf):
    page.locator(f"[data-shelf={shelf}]").click()
    expect(page.locator(f"[data-shelf={shelf}]")).to_have_attribute("aria-current", "true")


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path()


def expect_the_released_work(page):
    turn_to(page, "progress")
    expect(page.get_by_role("row", name="Novice").get_by_role("cell")).to_have_text(["0", "0", "1"])
    expect(page.get_by_text("Endings: 1")).to_be_visible()
    turn_to(page, "collections")
    press(page, re.compile("^Club night é.pdn"))
    expect(page.locator("[data-game]").first).to_contain_text("Zoë")
    page.locator("[data-tab=library]").click()
    turn_to(page, "studies")
    expect(rows(page)).to_have_text(["9-13 22-18"])
    rows(page).click()
    expect(page.locator(".analyse-comment")).to_have_text("My old note")


@pytest.mark.main_flow
def test_all_that_the_first_release_stored_opens_whole_and_once(upgraded):
    page = upgraded
    page.reload()
    expect(rows(page)).to_have_text(GAMES)
    expect_the_released_work(page)
    page.locator("[data-tab=play]").click()
    expect(page.locator("[data-ply]")).to_have_text(["11-15", "23-19"])
    page.locator("[data-tab=practice]").click()
    expect(page.locator(".badge.good")).to_have_count(1)


def test_a_backup_restores_everything_on_another_device_once(upgraded, new_context, site):
    press(upgraded, re.compile("^Backup"))
    backup = downloaded(upgraded, "Download a backup").read_bytes()
    page = new_context().new_page()
    page.goto(f"{site}analyse.html#view=library")
    for content, words in (
        (backup[:-99], "damaged or cut short"),
        (backup, "Restored 5 games, 1 study, 1 collection, and your progress."),
        (backup, "is already here"),
    ):
        press(page, re.compile("^Backup"))
        with page.expect_file_chooser() as chooser:
            press(page, "Restore a backup")
        chooser.value.set_files({"name": "b.crownhead", "mimeType": "x/y", "buffer": content})
        expect(page.locator(".notice").last).to_contain_text(words)
    expect(page.locator(".notice", has_text=words)).to_be_hidden()
    expect(rows(page)).to_have_text(GAMES)
    expect_the_released_work(page)


def test_records_are_named_filed_found_exported_and_binned(upgraded, check_accessibility):
    page = upgraded
    press(page, "Rename, file or delete You lost")
    page.get_by_label("Name", exact=True).fill("<b>First try</b>")
    page.get_by_role("dialog").get_by_label("Folder").fill("Lessons")
    page.keyboard.press("Enter")
    page.get_by_role("combobox", name="Folder").select_option("Lessons")
    expect(rows(page)).to_have_text(["<b>First try</b>"])
    check_accessibility(page)
    page.get_by_role("combobox", name="Folder").select_option("")

    page.get_by_label("Select all 5").check()
    games = list(read_records(downloaded(page, "Export PDN")))
    assert [game.tags["Result"] for game in games] == ["0-1", "1-0", "*", "*"]
    assert games[0].tags["Event"] == "<b>First try</b>"
    assert games[0].tags["White"] == "Crownhead (Novice)"
    assert [game.game.board.size for game in games] == [8, 8, 10, 8]

    page.get_by_role("button", name="Delete", exact=True).click()
    expect(rows(page)).to_have_count(0)
    press(page, "Undo")
    expect(rows(page)).to_have_count(5)

    turn_to(page, "studies")
    page.get_by_role("searchbox").fill("no such words")
    expect(rows(page)).to_have_count(0)
    page.get_by_role("searchbox").fill("OLD note")
    page.get_by_label("Select all 1").check()
    page.get_by_role("button", name="Delete", exact=True).click()
    turn_to(page, "bin")
    page.get_by_label("Select all 1").check()
    press(page, "Delete for good")
    page.get_by_role("dialog").get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("The bin is empty")).to_be_visible()


def test_a_search_finds_what_the_rows_say(upgraded):
    page = upgraded
    when = page.locator("[data-record] .muted").first.inner_text()
    month, year = re.match(r"(\w+) \d+, (\d+)", when).groups()
    for query, found in (
        ("you lost", GAMES[3:4]),
        ("unfinished 10x10", GAMES[:1]),
        ("red wins", GAMES[2:3]),
        (f"two players {month} {year}", GAMES[:3]),
    ):
        page.get_by_role("searchbox").fill(query)
        expect(rows(page)).to_have_text(found)
    turn_to(page, "studies")
    page.get_by_role("searchbox").fill("9-14")
    expect(rows(page)).to_have_count(0)
    page.get_by_role("searchbox").fill("9-13")
    expect(rows(page)).to_have_count(1)


def test_a_typed_name_and_the_date_go_with_a_game_on_the_narrowest_phone(upgraded):
    page = upgraded
    page.set_viewport_size({"width": 320, "height": 553})
    card, actions = (page.locator(f".library-{x}").bounding_box() for x in ("rows", "actions"))
    assert actions["x"] + actions["width"] <= card["x"] + card["width"] + 1
    facts = page.locator("[data-record]", has_text="You lost").locator(".muted").inner_text()
    press(page, "Rename, file or delete You lost")
    page.get_by_label("Name", exact=True).fill("First try")
    [game] = read_records(downloaded(page, "Export PDN"))
    assert game.tags["Event"] == "First try"
    press(page, "Rename, file or delete First try")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    turn_to(page, "bin")
    expect(page.locator("[data-record]")).to_contain_text(facts)


def test_the_browser_is_asked_to_keep_our_storage_once_there_is_something_in_it(page, site):
    page.add_init_script("navigator.storage.persist = async () => { window.asked = true; }")
    page.goto(f"{site}index.html#mode=two")
    page.wait_for_url(f"{site}index.html")
    assert not page.evaluate("window.asked")
    page.locator('[data-square="11"]').click()
    page.locator('[data-square="15"]').click()
    page.wait_for_function("() => window.asked")
    page.locator("[data-tab=library]").click()
    expect(page.get_by_text("which may clear it")).to_be_visible()
    press(page, re.compile("^Backup"))
    expect(page.get_by_role("button", name="Install")).to_be_visible()
