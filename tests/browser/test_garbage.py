"""What the page discards as it draws does not pile up."""

import pytest

DISCARD_AND_DRAW = """async () => {
  const mark = new FinalizationRegistry(() => (window.isCollected = true));
  Object.assign(window, { mark, isCollected: false });
  mark.register(document.createElement("p"));
  const shell = document.querySelector("script[src$='main.js']").src;
  const { python } = await import(new URL("python.js", shell));
  await import(new URL("garbage.js", shell));
  for (let views = 0; views < 50; views++) {
    python.dispatchEvent(new CustomEvent("view", { detail: { screen: "none", view: {} } }));
  }
}"""


@pytest.mark.only_browser("chromium")
def test_a_run_of_views_has_the_garbage_collected(site, page):
    page.goto(site + "#mode=two")
    page.wait_for_selector("[data-engine=ready]")
    for _ in range(4):  # One collection could be chance.
        page.evaluate(DISCARD_AND_DRAW)
        page.wait_for_function("() => isCollected")
