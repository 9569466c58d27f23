import pytest
from playwright.sync_api import expect

from crownhead.notation.link import link_params
from crownhead.notation.pdn import read_game

from .actions import press

TRAP = "1. 10-15 23-19 2. 6-10 22-17 3. 11-16 17-13 4. 16x23 13x6 5. 2x9 27x2"
GAMES = f"""
[Black "Сергей Фадеев"] [White "<img src=x>"] [Event "Cup 1946"] {TRAP} 0-1
[Black "Ann"] [White "Bob"] 1. 11-15 22-18 2. 9-13 1-0
[Event "Kings"] [FEN "W:WK32:BK1"] 1/2-1/2
[Event "One jump"] [FEN "W:W19:B15"] 0-1
"""
DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.pdn"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def move(page, *squares):
    for square in squares:
        page.click(f'[data-square="{square}"]')


def test_a_collection_is_searched_kept_and_solved(page, site, check_accessibility):
    page.goto(site + "analyse.html#view=collection")
    file = {"name": "club.pdn", "mimeType": "text/plain", "buffer": GAMES.encode("cp1251")}
    page.set_input_files("input[type=file]", file)
    expect(page.locator('[data-game="1"]')).to_contain_text("Сергей Фадеев \u2013 <img src=x>")
    expect(page.locator('[data-game="2"]')).to_contain_text("Game 2, move 2:")
    check_accessibility(page)

    move(page, 10, 15)
    expect(page.locator('[data-continuation="23-19"]')).to_be_visible()
    page.reload()
    expect(page.locator("[data-found]")).to_have_text("1 of 4, with the position on the board")
    page.get_by_label("Only games that reach").uncheck()
    page.get_by_label("Event").fill("jump")
    expect(page.locator("[data-game]")).to_have_count(1)

    page.get_by_role("button", name="One jump").click()
    expect(page.locator(".game-status")).to_contain_text("You can win at once")
    move(page, 19, 10)
    expect(page.locator("[data-playout=solved]")).to_be_visible()


def test_a_dropped_game_opens_on_the_analysis_board_and_is_saved_as_it_came(page, site):
    text = '[Black "Ann"] 1. 11-15! {Old Faithful} (1. 9-13) 23-19 *'
    page.goto(site + "analyse.html")
    expect(page.get_by_role("button", name="Open PDN")).to_be_visible()
    page.evaluate(DROP, text)
    expect(page.get_by_label("Moves", exact=True).get_by_text("Old Faithful")).to_be_visible()
    press(page, "Save PDN")
    with page.expect_download() as download:
        press(page, "Download")
    assert link_params(read_game(download.value.path())) == link_params(
        read_game(text.replace("]", '] [GameType "21"]'))
    )


@pytest.mark.main_flow
def test_a_pasted_game_is_reviewed_and_its_mistake_tried_again(page, site, check_accessibility):
    page.goto(site + "analyse.html#view=collection")
    page.get_by_label("Or paste").fill("Dear Ann")
    press(page, "Open the text")
    expect(page.get_by_text("No game was found").first).to_be_visible()
    page.get_by_label("Or paste").fill('[FEN "B:WK32,K18:BK9,K4"] 1. 9-14 18x9')
    press(page, "Open the text")
    expect(page.get_by_text("keeps a proved draw")).to_be_visible()  # The buttons come to rest.
    press(page, "Review")
    expect(page.locator("[data-review=done]")).to_be_visible()
    expect(page.locator(".review-why")).to_contain_text("9-14 turns a proved draw into a loss.")
    check_accessibility(page)

    press(page, "Show me")
    expect(page.locator(".review-line [aria-current]")).to_have_text("18x9")
    press(page, "Try again")
    expect(page.locator("[data-retry=asking]")).to_be_visible()
    move(page, 9, 14)
    expect(page.locator("[data-retry=wrong]")).to_contain_text("loses a piece to 18x9")
    move(page, 9, 6)
    expect(page.locator("[data-retry=found]")).to_be_visible()


def test_pdn_review_and_practice_work_without_the_server(host_site, new_context):
    site, page = host_site(), new_context(service_workers="allow").new_page()
    page.goto(site.url + "learn.html")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    site.stop()
    page.goto(site.url + "analyse.html#view=collection")
    file = {"name": "club.pdn", "mimeType": "text/plain", "buffer": GAMES.encode("cp1251")}
    page.set_input_files("input[type=file]", file)
    game = page.locator('[data-game="1"]')
    expect(game).to_contain_text("Сергей Фадеев")
    game.get_by_role("button", name="Review").click()
    expect(page.locator("[data-review=done]")).to_be_visible()
    page.locator(".review-line").get_by_role("button", name="3. 11-16?").click()
    expect(page.locator(".review-why")).to_contain_text("11-16 allows 17-13")
    page.get_by_role("link", name="Endgames").click()
    page.get_by_role("link", name="The opposition").click()
    expect(page.locator(".game-status")).to_contain_text("Best play wins in 5 moves")
