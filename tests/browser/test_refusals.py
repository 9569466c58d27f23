"""Links, files and saved data that are cut short, too large or too new cost the player nothing."""

import base64
import json
import zlib

from playwright.sync_api import expect

from crownhead.notation.link import MAX_BYTES, link_params
from crownhead.notation.pdn import read_game

GAME = link_params(read_game("1. 11-15 23-19 *"))["game"]
BOMB = "1." + base64.urlsafe_b64encode(zlib.compress(bytes(20 * MAX_BYTES))).decode()
DROP = """([text, times]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(Array(times).fill(new Blob([text])), "dropped.pdn"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""

KEEP_BLOCKS_READ = """() => {
  const { readAsArrayBuffer } = FileReaderSync.prototype;
  self.blocks = [];
  FileReaderSync.prototype.readAsArrayBuffer = function (blob) {
    blocks.push(readAsArrayBuffer.call(this, blob));
    return blocks.at(-1);
  };
}"""


def refused(page, words):
    expect(page.get_by_role("alert").filter(has_text=words)).to_be_visible()


def test_a_dialog_takes_its_error_along_and_does_not_outlast_going_back(site, page):
    page.goto(site + "learn.html")
    page.get_by_role("link", name="Analyse", exact=True).click()
    opener, error = page.get_by_role("button", name="Open PDN"), page.get_by_text("No game was")
    opener.click()
    page.get_by_label("Or paste PDN").fill("Good morning")
    page.get_by_role("button", name="Open the text").click()
    expect(error).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    assert not error.count()

    opener.click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)


def test_a_bad_link_is_refused_and_the_game_stays(page, site):
    for view, moves in ("", "[data-index]"), ("view=review&", "[data-ply]"):
        page.goto(f"{site}analyse.html#{view}game={GAME}")
        expect(page.locator(moves)).to_have_count(2)
        for game, words in (GAME[:-9], "cut short"), (BOMB, "too large"), ("9.x", "newer version"):
            page.goto(f"{site}analyse.html#{view}game={game}")
            refused(page, words)
            expect(page.locator(moves)).to_have_count(2)


def test_a_bad_file_is_refused_and_the_collection_stays(page, site):
    page.goto(f"{site}analyse.html#view=collection")
    expect(page.get_by_role("textbox")).to_be_visible()
    page.evaluate(DROP, ["1. 11-15 * ", 3])
    expect(page.locator("[data-game]")).to_have_count(3)
    for file, words in (
        (["x" * 1_000_000, 151], "150 MB"),
        (["1. 11-15 {" + "x" * 1_000_000, 2], "at most"),
        (["", 0], "No game"),
    ):
        page.evaluate(DROP, file)
        refused(page, words)
        expect(page.locator("[data-game]")).to_have_count(3)


def test_the_blocks_of_a_large_file_are_freed_as_it_is_read(page, site):
    with page.expect_worker() as worker:
        page.goto(f"{site}analyse.html#view=collection")
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")
    worker.value.evaluate(KEEP_BLOCKS_READ)
    page.evaluate(DROP, ["\0" * 1000, 3000])
    refused(page, "neither a text file")
    assert set(worker.value.evaluate("blocks.map((block) => block.byteLength)")) == {0}


def test_damaged_storage_is_set_aside_and_every_screen_opens(page, site):
    states = {
        "play": '{"version": 1, "state": {"record": {"version": 1, "sta',
        "analyse": json.dumps({"version": 2, "state": {"link": {"fen": 7}}}),
        "practice": "x" * 3_000_000,  # Over half of what a browser will store.
    }
    stored = {f"crownhead.state.{screen}": text for screen, text in states.items()}
    stored["crownhead.preference.1.colours"] = '"of a newer version"'
    page.goto(f"{site}learn.html")
    page.evaluate("(stored) => { Object.assign(localStorage, stored) }", stored)
    page.goto(f"{site}index.html#mode=two")
    refused(page, "could not be read")
    expect(page.locator(".seat strong")).to_have_text(["Red", "Black"])
    page.goto(f"{site}analyse.html")
    expect(page.locator("[data-move]")).to_have_count(7)
    page.locator("[data-tab=practice]").click()
    expect(page.locator(".practice-endings").first).to_be_visible()
    assert set(states.values()) - set(page.evaluate("Object.values(localStorage)")) == set()


def test_a_dropped_folder_is_refused(page, site, tmp_path):
    page.goto(f"{site}analyse.html#view=collection")
    expect(page.get_by_role("textbox")).to_be_visible()
    tools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        tools.send("Input.dispatchDragEvent", {"type": kind, "x": 99, "y": 199, "data": data})
    refused(page, "could not be read")
