"""The embedded elements and the plain frame, in a page of another site."""

import random
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from crownhead import Board, Game
from crownhead.app.embed.packing import pack
from crownhead.app.embed.replay import replay_of
from crownhead.notation.link import link_params

FORCED_JUMP = "W:W6,22,29:B18,K19"
IMPOSSIBLE = "W:W2,22,29:B18,K19"
FIRST_VERSION = (
    "1.eNqlktFuwjAMRf/FT5sUJJoWKH3dZ0wIpcHQiDatklSMIf59ThtvTLxM2tM9ddzrXLc3cGOLHipS742yIMCbT4SqFB"
    "BGZ+nk0piAVB8M6th6g4yqNVVk0jxpkXSVdJ10k7RMuk2aLRnYMWNLGSuXCJIhZygYVgxrhg1DybBNkC8Z2Dmfne8CHB"
    "72R+N8gOqoWo+UtVVXdBT2fSeg11p508ddQGz2YxtmNja4fkblXH9JL9C+uog3CPgRW3W+OBTTag/4sFE7djU6qDIBNZ"
    "6M9ftBGXoObpzucJ2OOuXO8wzddx3aaPhG4qJFo/zeN2qIH2a6O8V5AfE9+ZQvmn9PJs9XoFw+4DDncv1IPtVTwEGFhh"
    "qkFFlJL2g10E+EaS2aNmQf7lkrfZ7m/OzuLp69OQJ7F0Iu/+gtf3nv7l/ZGtWA"
)
"""Russian rules, `1. c3-d4 {Centre} (1. g3-h4)`. Other people's pages hold such texts for good."""
LISTEN = """{
  window.heard = [];
  for (const type of ["analysis", "error", "solved"]) {
    addEventListener(type, ({ detail }) => heard.push({ type, ...detail }), { capture: true });
  }
}"""
NEXT_PAINT = "new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))"


@pytest.fixture(scope="module")
def ours(host_site):
    return host_site()


@pytest.fixture
def open_host(ours, page):
    """Serve a page as localhost: to a browser, another site than 127.0.0.1."""

    def open_page(body, page=page):
        (ours.directory / "host.html").write_text(
            f"""<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
            <style>div, button, iframe {{ display: none }} .plain {{ display: block }}</style>
            <script>{LISTEN}</script><script src="{ours.url}embed.js" async></script>{body}"""
        )
        ours.requests.clear()
        page.goto(ours.url.replace("127.0.0.1", "localhost") + "host.html")

    return open_page


def calculator(page, index=0):
    return page.locator("iframe").nth(index).content_frame


def click(target):
    """Chromium can lose a click in another site's frame until the host has painted its scroll."""
    target.scroll_into_view_if_needed()
    target.page.evaluate(NEXT_PAINT)
    target.click()


def play(frame, *squares):
    for square in squares:
        click(frame.locator(f'[data-square="{square}"]'))


def heard(page, condition):
    return page.wait_for_function(f"heard.find((event) => {condition})").json_value()


def test_several_fit_on_a_page_and_python_loads_on_first_use(open_host, page, ours):
    open_host(f"""
        <crownhead-calculator fen="{FORCED_JUMP}"></crownhead-calculator>
        <crownhead-calculator fen="B:W50:B1" size="10" lang="ja" theme="dark">
        </crownhead-calculator>""")
    first, second = calculator(page), calculator(page, 1)
    expect(first.locator('[data-square="19"]')).to_have_attribute("data-piece", "B")
    page.locator("iframe").nth(1).scroll_into_view_if_needed()
    expect(second.locator('[data-square="50"]')).to_have_attribute("data-piece", "w")
    expect(second.locator('html[lang="ja"][data-theme="dark"]')).to_be_attached()
    assert not [path for path in ours.requests if path.startswith(("pyodide", "python", "data"))]

    click(first.locator('[data-square="29"]'))
    expect(first.locator('[data-move="22x15"]')).to_be_visible()
    expect(second.locator("html")).not_to_have_attribute("data-engine", "ready")


@pytest.mark.main_flow
def test_the_host_sets_positions_and_hears_the_results(open_host, page):
    open_host("<crownhead-calculator></crownhead-calculator>")
    page.evaluate("customElements.whenDefined('crownhead-calculator').then(() => {})")
    element = page.locator("crownhead-calculator")
    element.evaluate("(element, fen) => { element.fen = fen; element.analyse() }", FORCED_JUMP)
    assert heard(page, "event.done")["lines"][0]["move"] == "22x15"

    element.evaluate("(element) => { element.lang = 'ja' }")
    expect(calculator(page).locator('html[lang="ja"][data-engine="ready"]')).to_be_attached()
    element.evaluate("(element) => Object.assign(element, { fen: 'B:W7,50:B1', size: 10 })")
    assert heard(page, "event.size === 10")["lines"][0]["move"] == "1x12"
    assert not page.evaluate("heard.filter((event) => event.type === 'error')")

    element.evaluate("(element) => { element.fen = 'W:W18:B18' }")
    assert "18" in heard(page, "event.type === 'error'")["message"]
    expect(calculator(page).locator('[data-square="50"]')).to_have_attribute("data-piece", "w")


def test_a_visitors_variations_are_stored_nowhere(ours, page):
    page.goto(f"{ours.url}analyse.html?embed")  # In another site's frame, storage is denied anyway.
    page.locator('[data-square="29"]').click()
    page.locator('[data-move="11-15"]').click()
    page.get_by_role("button", name="Previous move").click()
    page.locator('[data-move="9-14"]').click()
    expect(page.locator(".analyse-variation")).to_have_text("1.9-14")
    stored = "async () => [localStorage.length, sessionStorage.length, await indexedDB.databases()]"
    assert page.evaluate(stored) == [0, 0, []]
    assert "study=" not in page.get_by_text("Open in Crownhead").get_attribute("href")


def test_the_element_follows_the_height_of_its_content(open_host, page):
    open_host(f'<crownhead-calculator fen="{FORCED_JUMP}"></crownhead-calculator>')
    expect(calculator(page).locator('[data-square="19"]')).to_be_visible()
    for width in (360, 1000, 500):
        page.set_viewport_size({"width": width, "height": 700})
        page.frames[1].wait_for_function(
            """(width) => innerWidth === width - 16
              && Math.abs(document.body.getBoundingClientRect().height - innerHeight) <= 1
              && document.documentElement.scrollWidth <= innerWidth""",
            arg=width,
        )


def test_the_dialogs_game_and_puzzle_run_on_another_site_without_python(
    open_host, ours, page, check_accessibility
):
    game = Game(Board.from_fen("B:W23,24,32:B6,10,15"))
    for move in "15-19", "24x15", "10x19x26":
        game.play(move)
    game.node.comment = "Two for <b>one</b>."
    page.goto(f"{ours.url}analyse.html#{urlencode(link_params(game))}")
    page.get_by_role("button", name="Embed").click()
    dialog, snippets = page.get_by_role("dialog"), []
    dialog.get_by_label("Caption").fill('A "shot" <i>')
    dialog.get_by_role("combobox", name="Board").select_option("wood")
    dialog.get_by_label("Piece colours").select_option("tournament")
    expect(dialog.get_by_label("At the bottom").locator("option")).to_have_text(["Red", "White"])
    for kind in "Game", "Puzzle":
        dialog.get_by_role("button", name=kind).click()
        expect(calculator(page).locator('[data-board=wood] [data-piece="w"]')).to_have_count(3)
        snippets.append(dialog.locator("textarea").input_value())
    check_accessibility(page.frames[-1])

    open_host("".join(snippets) + f'<crownhead-game game="{FIRST_VERSION}"></crownhead-game>')
    viewer, puzzle, old = (calculator(page, index) for index in range(3))
    expect(page.locator("figcaption").first).to_have_text('A "shot" <i>')
    click(viewer.get_by_role("button", name="Go to the end"))
    expect(viewer.locator('[data-square="26"]')).to_have_attribute("data-piece", "b")
    expect(viewer.get_by_text("Two for <b>one</b>.")).to_be_visible()

    play(puzzle, 15, 18)
    expect(puzzle.get_by_text("15-18 is not the solution")).to_be_visible()
    expect(puzzle.locator('[data-square="15"]')).to_have_attribute("data-piece", "b")
    assert "15-19" not in page.content() + page.frames[2].content() + page.frames[2].url
    play(puzzle, 15, 19)
    expect(puzzle.locator('[data-square="15"]')).to_have_attribute("data-piece", "w")
    play(puzzle, 10, 26)
    heard(page, "event.type === 'solved'")

    page.locator("iframe").nth(2).scroll_into_view_if_needed()
    click(old.get_by_role("button", name="g3-h4"))
    expect(old.locator('[data-square="20"]')).to_have_attribute("data-piece", "w")
    assert not [path for path in ours.requests if path.startswith(("pyodide", "python", "data"))]


def test_undo_leaves_the_editors_buttons_uncovered_on_a_phone(open_host, page):
    page.set_viewport_size({"width": 375, "height": 553})
    open_host("<crownhead-calculator></crownhead-calculator>")
    frame = calculator(page)
    play(frame, 11, 15)
    click(frame.get_by_role("button", name="Set up"))
    click(frame.get_by_role("button", name="Clear board"))
    notice = frame.locator(".notice", has_text="Undo")
    expect(notice).to_be_in_viewport(ratio=0.95)
    for name in ("Erase", "Red at the bottom", "Done"):
        frame.get_by_role("button", name=name).click(trial=True)
    expect(notice).to_be_visible()

    page.set_viewport_size({"width": 760, "height": 553})
    page.wait_for_function("document.querySelector('crownhead-calculator').offsetHeight < 560")


def test_a_damaged_game_is_refused_and_never_shown_as_another(open_host, ours, page):
    open_host(f'<crownhead-puzzle solution="{FIRST_VERSION}"></crownhead-puzzle>')
    assert heard(page, "event.type === 'error'")["code"] == "embed_damaged"

    chance = random.Random(0)
    cuts = [FIRST_VERSION[:at] for at in range(len(FIRST_VERSION))]
    slips = [cut + chance.choice("aZ0+ ") + FIRST_VERSION[len(cut) + 1 :] for cut in cuts[2:]]
    whole, newer, *others = page.frames[1].evaluate(
        """async ([url, texts]) => {
          const { unpack } = await import(url);
          const read = (text) => unpack(text, "steps").then(JSON.stringify, ({ code }) => code);
          return Promise.all(texts.map(read));
        }""",
        [f"{ours.url}{ours.code}embed/unpack.js", [FIRST_VERSION, "2.", *cuts, *slips]],
    )
    assert ("Centre" in whole, newer) == (True, "embed_newer")
    assert set(others) - {whole} == {"embed_damaged"}


def test_an_authors_slips_are_refused_without_a_click(open_host, page):
    open_host("""
        <crownhead-play level="expert"></crownhead-play>
        <crownhead-calculator fen="W:W15,41:B5,37"></crownhead-calculator>""")
    assert "master" in heard(page, "event.code === 'embed_choice'")["message"]
    expect(calculator(page).locator("[data-square]")).to_have_count(0)
    assert 'rules="international"' in heard(page, "event.code === 'square_needs_10'")["message"]
    page.locator("crownhead-calculator").evaluate("(element) => { element.rules = 'Polish' }")
    assert "polish" in heard(page, "event.code === 'rules_name'")["message"]
    expect(calculator(page, 1).locator("[data-piece]")).to_have_count(0)


def test_a_puzzle_written_by_hand_is_solved_whatever_the_case_of_its_rules(open_host, page):
    open_host("""<crownhead-puzzle rules="International">
        [FEN "W:W32,38,42:B5,22"] 1.32-28 22x33 2.38x29</crownhead-puzzle>""")
    puzzle = calculator(page)
    play(puzzle, 32, 28)
    expect(puzzle.locator('[data-square="33"]')).to_have_attribute("data-piece", "b")
    play(puzzle, 38, 29)
    heard(page, "event.type === 'solved'")
    assert "rules=international" in puzzle.get_by_text("Crownhead").get_attribute("href")


@pytest.mark.parametrize(("attribute", "text"), [('solution="1.cd4"', ""), ("", "1. cd4")])
def test_a_puzzle_may_be_written_in_russian_shorthand(open_host, page, attribute, text):
    open_host(f"""
        <crownhead-puzzle rules="russian" fen="W:Wc3:Bh8" {attribute}>{text}</crownhead-puzzle>""")
    puzzle = calculator(page)
    expect(puzzle.get_by_role("button", name="Show solution")).to_be_visible()
    play(puzzle, 22, 18)
    heard(page, "event.type === 'solved'")


def test_a_game_is_headed_by_its_year_and_result(open_host, page):
    game = Game(tags={"Event": "Cup", "Date": "1946.??.??", "Result": "0-1"})
    open_host(f'<crownhead-game game="{pack(replay_of(game))}"></crownhead-game>')
    expect(calculator(page).get_by_text("Cup 1946 · 0-1")).to_be_visible()


def test_a_matched_opponent_rates_the_visitor_for_the_visit(open_host, page):
    open_host('<crownhead-play level="matched"></crownhead-play>')
    frame = calculator(page)
    play(frame, 11, 15)
    expect(frame.locator('[data-ply="2"]')).to_be_visible()
    expect(frame.get_by_text("Rating 900")).to_be_visible()


def test_an_opponent_left_open_across_a_deploy_still_plays(
    open_host, ours, page, publish_update, problems
):
    open_host('<crownhead-play rules="international" orientation="black"></crownhead-play>')
    frame = calculator(page)
    start = frame.get_by_role("button", name="Start", exact=True)
    expect(start).to_be_visible()
    publish_update(ours)
    click(start)
    expect(frame.locator('[data-ply="1"]')).to_be_visible()
    expect(frame.locator("[data-piece]")).to_have_count(40)
    expect(frame.get_by_text("Your move")).to_be_visible()
    assert not page.evaluate("heard")
    problems.clear()  # The old version's files were not found.


@pytest.mark.parametrize("start", ["button", "script"])
def test_an_impossible_position_gets_an_error_and_no_answer(open_host, page, start):
    open_host(f'<crownhead-calculator fen="{IMPOSSIBLE}"></crownhead-calculator>')
    frame = calculator(page)
    expect(frame.locator('[data-square="2"]')).to_have_attribute("data-piece", "w")
    if start == "button":
        click(frame.get_by_role("button", name="Analyse").first)
    else:
        page.locator("crownhead-calculator").evaluate("(element) => element.analyse()")
    assert heard(page, "true")["code"] == "uncrowned_man"
    expect(frame.get_by_role("alert")).to_contain_text("crowning row")
    expect(frame.locator("[data-piece]")).to_have_count(5)
    expect(frame.locator("[data-move]")).to_have_count(0)
    page.locator("crownhead-calculator").evaluate("(one, fen) => { one.fen = fen }", FORCED_JUMP)
    assert heard(page, "event.type === 'analysis'")["fen"] == FORCED_JUMP


def test_a_plain_frame_works_with_storage_blocked(
    open_host, ours, browser_type, browser_type_launch_args, tmp_path
):
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default" / "Preferences").write_text(
        '{"profile": {"default_content_setting_values": {"cookies": 2}}}'
    )
    with browser_type.launch_persistent_context(tmp_path, **browser_type_launch_args) as context:
        page = context.pages[0]
        address = f"{ours.url}analyse.html?embed#fen={FORCED_JUMP}"
        open_host(f'<iframe class="plain" src="{address}" width="800" height="600"></iframe>', page)
        calculator(page).locator('[data-square="29"]').click()
        assert "denied" in page.frames[1].evaluate("try { localStorage } catch (e) { e.message }")
        expect(calculator(page).locator('[data-move="22x15"]')).to_be_visible()
