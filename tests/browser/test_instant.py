"""What has to be downloaded before the board is drawn, and before the engine answers."""

import gzip
import re

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def hosted(host_site):
    return host_site()


def gzipped_size(site):
    """Hosts compress text and WebAssembly, and send other files as they are."""
    files = [site.directory / path for path in set(site.requests)]
    return sum(
        file.stat().st_size
        if file.suffix in (".bin", ".wdl", ".png")
        else len(gzip.compress(file.read_bytes(), 6))
        for file in files
    )


@pytest.mark.parametrize("entrance", ["index.html", "analyse.html"])
def test_the_board_is_drawn_from_100_kb_before_python(hosted, page, entrance):
    hosted.requests.clear()
    page.route("**/shell/worker.js", lambda route: None)  # Never answered.
    page.goto(hosted.url + entrance)
    expect(page.locator("[data-square][data-piece]")).to_have_count(24)
    assert gzipped_size(hosted) <= 100_000


def test_the_first_answer_needs_no_more_than_5_5_mb(hosted, page):
    hosted.requests.clear()
    # The search sends for these as it answers, and must do without.
    page.context.route(re.compile("/data/(book|tables)"), lambda route: route.abort())
    page.goto(hosted.url + "analyse.html")
    expect(page.locator("[data-move]")).to_have_count(7)
    assert gzipped_size(hosted) <= 5_500_000
    bundles = {path.split(".")[0] for path in hosted.requests if path.startswith("python/")}
    assert bundles == {"python/stdlib", "python/crownhead"}


@pytest.mark.main_flow
def test_a_move_made_while_python_loads_is_answered(hosted, page):
    held = []
    page.route("**/shell/worker.js", lambda route: held.append(route))
    page.goto(hosted.url + "index.html#mode=cpu&level=beginner")
    page.locator('[data-square="11"]').click()
    page.locator('[data-square="15"]').click()
    expect(page.locator('[data-square="15"]')).to_have_attribute("data-piece", "b")
    expect(page.locator("html")).to_have_attribute("data-engine", "loading")
    held[0].continue_()
    front_row = ", ".join(f'[data-square="{square}"][data-piece]' for square in range(21, 25))
    expect(page.locator(front_row)).to_have_count(3)
    expect(page.locator('[data-square="15"]')).to_have_attribute("data-piece", "b")


@pytest.mark.main_flow
def test_a_linked_position_is_drawn_before_python(hosted, page):
    page.route("**/shell/worker.js", lambda route: None)
    page.goto(hosted.url + "index.html#size=10&fen=w:WK50, 31-33:b7.")
    expect(page.locator("[data-square][data-piece]")).to_have_count(5)
    for square, piece in (50, "W"), (32, "w"), (7, "b"):
        expect(page.locator(f'[data-square="{square}"]')).to_have_attribute("data-piece", piece)


def test_a_game_offers_no_controls_before_there_is_one(page, site):
    held = []
    page.context.route(re.compile(r"opening\.json|\.wasm"), lambda route: held.append(route))
    page.goto(site, wait_until="commit")
    expect(page.get_by_role("button", name="Novice")).to_be_visible()
    expect(page.get_by_role("button", name="Resign")).to_be_hidden()
