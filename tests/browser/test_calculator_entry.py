"""The ways into the calculator, and the way back."""

from playwright.sync_api import expect

from .actions import press, square
from .test_calculator import START, fen_field, load


def test_whatever_was_copied_loads_and_takes_the_last_error_away(page, site):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{site}analyse.html#edit=1")
    page.evaluate("navigator.clipboard.writeText('Black: 1, K14\\nWhite: 21\\nWhite to move')")
    press(page, "Paste a position")
    expect(fen_field(page)).to_have_value("W:W21:B1,K14")

    load(page, "1. 11-18")
    expect(page.get_by_role("alert")).to_contain_text("11-18")
    load(page, f"Try this ({site}analyse.html#fen=W:W32:B19&rules=international).")
    expect(page.locator("[data-square]")).to_have_count(50)
    expect(page.get_by_role("alert")).to_have_count(0, timeout=1000)

    load(page, f"1. 11-15 {{Not {site}analyse.html#fen=W:W32:B19 }} 23-19")
    expect(page.locator('[data-index="1"]')).to_have_attribute("aria-current", "step")
    load(page, "Good morning")
    expect(page.get_by_role("alert")).to_be_visible()
    load(page, "11-15 23-19")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_typing_replaces_a_fen_that_arrives_once_the_field_is_chosen(page, site):
    held = []
    page.route("**/opening.json", lambda route: held.append(route))
    page.goto(f"{site}analyse.html#fen=W:W21:B1", wait_until="commit")
    fen_field(page).click()
    expect(fen_field(page)).to_have_value("")
    held.pop().continue_()
    expect(fen_field(page)).to_have_value("W:W21:B1")
    page.keyboard.insert_text("11-15")
    assert fen_field(page).input_value() == "11-15"


def test_back_returns_to_what_was_there_before_set_up(page, site):
    page.goto(f"{site}analyse.html#fen=W:W21:B1")
    load(page, "11-15")
    expect(page.locator(".analyse-tree")).to_have_text("1.11-15")
    press(page, "Set up", "Start position")
    expect(fen_field(page)).to_have_value(START)
    expect(page.locator("[data-move]")).to_have_count(7)
    page.go_back()
    expect(page.locator(".analyse-tree")).to_have_text("1.11-15")
    expect(page.locator(".analyse-editor")).to_be_hidden()


def test_done_waits_for_the_answer_to_a_question(page, site):
    page.goto(f"{site}analyse.html#fen=B:W5,6,7:B25,26,27&edit=1")
    question = page.locator(".analyse-query")
    expect(question).to_contain_text("This looks upside down")
    press(page, "Done")
    expect(question).to_contain_text("Settle this first.")
    press(page, "It is right as it is")
    square(page, 30).click()
    expect(question.get_by_role("button").first).to_have_text("Make it a king")
    press(page, "Make it a king", "Done")
    expect(page.locator(".analyse-editor")).to_be_hidden()
