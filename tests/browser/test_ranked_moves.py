"""The calculator's list of moves, whose order changes as the search deepens."""

from playwright.sync_api import expect

LIST = """async () => {
  const shell = document.querySelector("script[src$='main.js']").src;
  const { lineList } = await import(new URL("../analyse/lines.js", shell));
  window.played = [];
  const list = lineList({ onplay: (move) => played.push(move), onpoint() {} });
  document.body.replaceChildren(list.element);
  window.rank = (moves) => list.draw(moves.map((move) => ({ move, score: 0, pv: [] })), 3);
}"""


def test_a_move_that_is_pressed_as_the_order_changes_is_played(page, site):
    page.goto(site + "analyse.html")
    expect(page.locator("[data-move]")).to_have_count(7)
    page.evaluate(LIST)
    page.evaluate("rank(['11-15', '9-14', '10-15'])")
    page.locator('[data-move="11-15"]').hover()
    page.mouse.down()
    page.evaluate("rank(['9-14', '11-15', '10-15'])")
    page.mouse.up()
    assert page.evaluate("played") == ["11-15"]
    expect(page.locator("[data-move] strong")).to_have_text(["9-14", "11-15", "10-15"])
