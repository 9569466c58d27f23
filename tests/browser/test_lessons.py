from playwright.sync_api import expect

from .actions import play


def test_a_stage_is_played_on_a_short_phone_through_back_and_reload(
    page, site, check_accessibility
):
    page.set_viewport_size({"width": 375, "height": 553})
    page.goto(site + "learn.html")
    page.get_by_role("link", name="Start: Moving").click()
    lesson = page.locator(".lesson")  # The page before has boards too.
    coach, retry = page.locator(".lesson-coach"), page.get_by_role("button", name="Try again")
    play(lesson, 11, 16)
    expect(coach).to_contain_text("11-16 misses the star.")
    expect(retry).to_be_focused()
    tabs, box = page.get_by_role("navigation", name="Sections").bounding_box(), retry.bounding_box()
    assert box["y"] + box["height"] <= tabs["y"]
    expect(page.locator(".board")).to_be_in_viewport(ratio=0.99)
    check_accessibility(page)
    retry.click()
    play(lesson, 11, 15)
    page.get_by_role("link", name="Next").click()
    play(lesson, 2, 7)
    expect(coach).to_contain_text("3 moves")

    page.reload()
    expect(page.locator('[data-square="7"]')).to_have_attribute("data-piece", "b")
    page.go_back()
    expect(coach).to_contain_text("Tap your man")
    page.get_by_role("link", name="All lessons").click()
    expect(page.locator('[data-stage="moving"] [data-medal="silver"]')).to_have_count(1)
    expect(page.get_by_role("link", name="Continue: Moving")).to_be_in_viewport()
