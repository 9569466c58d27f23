"""Work in the calculator is never lost: it is kept as a study, or it can be undone."""

import re
from random import Random
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from crownhead.notation.link import link_params
from crownhead.notation.pdn import read_game
from crownhead.rules.ruleset import Rules

from .actions import press, square
from .stress.material import random_game
from .test_calculator import START, centre, fen_field, swipe

ANNOTATED = "1.11-1523-19My own note"


def address(site, text):
    return f"{site}analyse.html#{urlencode(link_params(read_game(text)))}"


def tree(page):
    return page.locator(".analyse-tree")


def annotate(page, site):
    page.goto(address(site, "1. 11-15 23-19"))
    expect(tree(page)).to_have_text("1.11-1523-19")
    press(page, "Comment")
    page.keyboard.type("My own note")
    expect(tree(page)).to_have_text(ANNOTATED)
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    return re.search(r"study=(\w+)", page.url)[1]


@pytest.mark.main_flow
def test_a_study_outlasts_analysing_a_game_and_a_link_in_another_tab(page, site):
    study = annotate(page, site)
    page.locator("[data-tab=play]").click()
    press(page, "Two players")
    for number in 9, 13:
        square(page, number).click()
    press(page, "Analyse")
    expect(tree(page)).to_have_text("1.9-13")
    page.go_back()
    page.go_back()
    expect(tree(page)).to_have_text(ANNOTATED)
    assert f"study={study}" in page.url

    other = page.context.new_page()
    other.goto(address(site, "1. 12-16"))
    expect(tree(other)).to_have_text("1.12-16")
    page.reload()
    other.goto(f"{site}analyse.html#study={study}")
    for tab in page, other:
        expect(tree(tab)).to_have_text(ANNOTATED)

    other.get_by_label("Name this study").fill("Old Faithful")
    other.locator('[data-move="8-11"]').click()
    expect(tree(page)).to_have_text(ANNOTATED + "2.8-11")
    expect(page.get_by_label("Name this study")).to_have_value("Old Faithful")
    assert f"study={study}" in page.url


def test_a_copied_link_has_no_id_and_the_address_opens_elsewhere(page, site, new_context):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    annotate(page, site)
    press(page, "Copy link")
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.url.startswith(page.evaluate("navigator.clipboard.readText()") + "&study=")
    friend = new_context().new_page()
    friend.goto(page.url)
    expect(tree(friend)).to_have_text(ANNOTATED)
    expect(friend.get_by_role("button", name="Save now")).to_be_visible()


def test_text_typed_ahead_of_python_stays_with_its_move(page, site):
    held = []
    page.route("**/worker.js", lambda route: held.append(route))
    page.goto(address(site, "1. 11-15 23-19"))
    for text in "last", "first":
        press(page, "Comment")
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(text)
        press(page, "Previous move")
    held[0].continue_()
    expect(tree(page)).to_have_text("1.11-15first1…23-19last")


def test_setting_up_loses_nothing(page, site):
    annotate(page, site)
    fen_field(page).press("Enter")
    press(page, "Set up", "Black", "8\xd78", "Done", "Previous move")
    expect(page.locator('[data-index="0"]')).to_have_attribute("aria-current", "step")
    expect(tree(page)).to_have_text(ANNOTATED)
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    for discard in ["Delete from here"], ["New"], ["Set up", "Black", "Done"]:
        press(page, *discard)
        expect(tree(page)).to_be_hidden()
        press(page, "Undo")
        expect(tree(page)).to_have_text(ANNOTATED)

    press(page, "New", "Close")
    expect(fen_field(page)).to_have_value(START)
    press(page, "Set up", "Clear board")
    for number in 9, 10:
        square(page, number).click()
    for discard, pieces in ("Clear board", 0), ("10\xd710", 40), ("Start position", 24):
        press(page, discard)
        expect(page.locator("[data-piece]")).to_have_count(pieces)
        press(page, "Undo")
        expect(fen_field(page)).to_have_value("B:W:B9,10")


def test_marks_shapes_and_details_reach_pdn_and_diagrams(page, site, check_accessibility):
    annotate(page, site)
    page.keyboard.type("\nover two lines")
    page.mouse.move(**centre(page, 9))
    page.mouse.down(button="right")
    page.mouse.move(**centre(page, 14))
    page.mouse.up(button="right")
    square(page, 5).click(button="right")
    expect(page.locator(".marks .drawn")).to_have_count(2)
    press(page, "Marks", "Mistake", "Good move", "Black is slightly better", "Details")
    page.get_by_label("Black", exact=True).fill("Ann")
    page.get_by_label("Result").select_option("1-0")
    check_accessibility(page)
    press(page, "Done")
    expect(tree(page)).to_have_text("1.11-1523-19! =+↗My own note over two lines1-0")
    assert "note\nover" in tree(page).inner_text()
    check_accessibility(page)

    press(page, "Diagram")
    with page.expect_download() as download:
        press(page, "Save as PNG")
    png = download.value.path().read_bytes()
    assert (png[1:4], int.from_bytes(png[16:20])) == (b"PNG", 1260)
    page.keyboard.press("Escape")
    press(page, "Save PDN")
    game = read_game(page.get_by_role("textbox", name="Save PDN").input_value())
    assert (game.tags["Black"], game.tags["Result"], game.node.nags) == ("Ann", "1-0", [1, 15])
    assert game.node.comment == "[%csl G05][%cal G0914] My own note\nover two lines"


def test_a_finger_draws_with_the_pen_and_moves_no_piece(new_context, site):
    page = new_context(viewport={"width": 375, "height": 553}, has_touch=True).new_page()
    page.goto(f"{site}analyse.html")
    press(page, "Marks", "Draw arrows", "Red ink")
    swipe(page, 11, 15)
    for number in 9, 22, 9:
        square(page, number).tap()
    press(page, "Done", "Save PDN")
    expect(page.get_by_role("textbox", name="Save PDN")).to_have_value(
        re.compile(r"\{\[%csl R22\]\[%cal R1115\]\} \*")
    )


def test_the_whole_game_is_printed_with_its_diagrams(page, site):
    game = random_game(Random(1), Rules.of(size=10), 60)
    game.tags = {"Black": "Ann", "White": "Bo", "BlackColour": "Red"}
    game.by_ply()[9].nags = [201]
    page.goto(f"{site}analyse.html#{urlencode(link_params(game))}")
    press(page, "Marks", "Diagram in print")
    expect(tree(page).get_by_role("img")).to_have_count(2)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    sheet = page.locator(".analyse-sheet")
    expect(page.locator("main")).to_be_hidden()
    expect(sheet.locator("[data-index]")).to_have_count(60)
    expect(sheet.locator("figcaption")).to_have_text(["White to move", "Red to move"])
    assert sheet.locator(".analyse-tree").evaluate(
        "(list) => list.scrollHeight <= list.offsetHeight"
    )


def test_the_explorer_scores_a_collection_and_leads_to_ballots(page, site, check_accessibility):
    page.goto(f"{site}analyse.html")
    press(page, "Open PDN")
    games = b'[Black "A"] 1. 9-13 22-18 1-0 [Black "B"] 1. 9-13 21-17 1/2-1/2'
    file = {"name": "club.pdn", "mimeType": "text/plain", "buffer": games}
    page.locator("dialog input[type=file]").set_input_files(file)
    page.wait_for_url(re.compile("view=collection"))
    page.locator("[data-tab=analyse]").click()
    page.get_by_text("Openings", exact=True).click()
    expect(page.get_by_role("row", name="9-13")).to_contain_text("2 games75%")
    expect(page.get_by_role("row", name="11-15")).to_contain_text("book")
    expect(page.get_by_text("Others may be as good")).to_be_visible()
    check_accessibility(page)
    page.locator('[data-explored="9-13"]').click()
    expect(page.get_by_role("row", name="21-17")).to_contain_text("1 game50%")
    expect(page.locator(".analyse-openings")).to_contain_text("Edinburgh")

    press(page, "All three-move ballots")
    page.get_by_role("searchbox").fill("11-15 23-19")
    check_accessibility(page)
    page.get_by_role("link", name="Study 11-15 23-19 8-11").click()
    expect(tree(page)).to_have_text("1.11-1523-192.8-11")
    press(page, "All three-move ballots")
    page.get_by_role("link", name="Play 9-13 21-17 5-9").click()
    expect(page.locator(".move-list")).to_contain_text("9-1321-1725-9")


def test_a_short_phone_keeps_the_board_and_the_pieces_to_place_in_sight(page, site):
    page.set_viewport_size({"width": 375, "height": 553})
    page.goto(address(site, "1. 9-13"))
    expect(tree(page)).to_have_text("1.9-13")
    press(page, "Open PDN")
    page.get_by_label("Or paste PDN").fill("11-15 23-19")
    press(page, "Open the text")
    expect(tree(page)).to_have_text("1.11-1523-19")
    expect(square(page, 32)).to_be_in_viewport()

    press(page, "Set up")
    square(page, 1).click()
    notice = page.locator(".notice", has_text="Moves removed").bounding_box()
    assert notice["y"] + notice["height"] < page.locator(".analyse-palette").bounding_box()["y"]
