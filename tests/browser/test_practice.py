"""Endgame practice, and the offer to keep the largest tables offline."""

import pytest
from playwright.sync_api import expect

from crownhead import Rules
from crownhead.engine.tables.files import pack
from crownhead.engine.tables.slices import Slice

from .actions import play

PRACTICE = "index.html#mode=practice"


def test_a_slip_is_told_and_the_ending_then_won_by_hints(page, site, check_accessibility):
    page.set_viewport_size({"width": 320, "height": 553})
    page.goto(site + PRACTICE)
    page.get_by_role("link", name="The opposition").click()
    expect(page.locator(".rules-label")).to_contain_text("English")
    status, feedback = page.locator(".game-status"), page.locator(".playout-feedback")
    expect(status).to_contain_text("Best play wins in 5 moves")
    expect(page.get_by_label("Type a move")).to_have_attribute("placeholder", "Type a move")
    play(page, 28, 32)
    expect(feedback).to_contain_text("28-32 lets the win slip")
    expect(status).to_be_hidden()
    expect(page.get_by_role("button", name="Take back")).to_be_in_viewport(ratio=1)
    check_accessibility(page)
    page.get_by_role("button", name="Take back").click()

    for left in ["in 5", "in 4", "in 3", "in 2", "at once"]:
        expect(status).to_contain_text(left)
        page.get_by_role("button", name="Hint").click()
        expect(status).to_contain_text("Hint:")
        expect(page.locator(".board")).to_be_in_viewport(ratio=0.99)
        play(page, *status.inner_text().split()[1].replace("x", "-").split("-"))
    expect(feedback).to_contain_text("Solved")
    expect(feedback).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Next ending").click()
    expect(page.get_by_role("heading", name="Catch the runaway")).to_be_attached()
    for square in 1, 32:
        expect(page.locator(f'[data-square="{square}"]')).to_be_in_viewport(ratio=0.99)

    page.get_by_role("link", name="All endings").click()
    expect(page.get_by_role("link", name="The opposition")).to_contain_text("Solved")
    check_accessibility(page)


@pytest.fixture
def site_with_six_pieces(host_site, tmp_path, monkeypatch):
    """Two files stand for the real ones, which take minutes to build. Nothing probes them."""
    monkeypatch.setenv("CROWNHEAD_TABLES", str(tmp_path))
    (tmp_path / "tables/8").mkdir(parents=True)
    for part in Slice(Rules.of(), 0, 3, 0, 3), Slice(Rules.of(), 3, 0, 3, 0):
        (tmp_path / part.path).write_bytes(pack(part, (0, 1, 2, 3), b""))
    return host_site()


def test_six_piece_tables_are_kept_when_asked_for(new_context, site_with_six_pieces):
    site, page = site_with_six_pieces, new_context(service_workers="allow").new_page()

    def fetched():
        return [path for path in site.requests if "/03-03." in path or "/30-30." in path]

    page.goto(site.url + PRACTICE)
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    assert not fetched()
    page.get_by_role("button", name="Download all").click()
    card = page.locator(".practice-download")
    expect(card).to_contain_text("All the tables are on this device")
    assert len(fetched()) == 2

    site.stop()
    page.reload()
    expect(card).to_contain_text("All the tables are on this device")
    page.get_by_role("link", name="First Position").click()
    expect(page.locator(".game-status")).to_contain_text("Best play wins in 31 moves")


def test_a_short_phone_shows_the_task_and_analyses_from_the_same_side(page, site):
    page.set_viewport_size({"width": 375, "height": 553})
    page.goto(site + PRACTICE)
    page.get_by_role("link", name="Reach the double corner").click()
    tabs = page.get_by_role("navigation", name="Sections").bounding_box()
    expect(page.locator(".game-status")).to_contain_text("Hold for 20 more moves.")
    actions = page.get_by_role("button", name="Hint").bounding_box()
    assert actions["y"] + actions["height"] <= tabs["y"]
    for text in "You play Red, to draw", "Hold for 20 more moves.":
        box = page.get_by_text(text).bounding_box()
        assert box["y"] + box["height"] <= tabs["y"]

    page.get_by_role("button", name="Analyse").click()
    # The calculator's board is empty at first, and turns as its pieces come.
    expect(page.locator('.analyse [data-square="3"]')).to_have_attribute("data-piece", "W")
    first, last = (page.locator(f'[data-square="{n}"]').bounding_box() for n in (1, 32))
    assert first["y"] < last["y"]
