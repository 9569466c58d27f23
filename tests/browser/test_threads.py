"""From its second visit the page is isolated, and the engine takes the device's cores."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from wasmtime import wat2wasm

from crownhead.app.host import Host
from crownhead.engine.review import Review
from crownhead.notation.link import link_params
from crownhead.notation.pdn import read_game

FOUR_CORES = "Object.defineProperty(navigator, 'hardwareConcurrency', { value: 4 })"
OVERHEAR_THREADS = """window.threads = [];
window.Worker = class extends Worker {
  postMessage(message) {
    if (!(message instanceof MessagePort)) return super.postMessage(message);
    const { port1, port2 } = (this.channel = new MessageChannel());
    super.postMessage(port2, [port2]);
    (this.port = message).onmessage = ({ data: job }) => {
      threads.push(Object.assign(this, { state: job.state }));
      if (!window.threadsNeverStart) port1.postMessage(job);
    };
  }
  terminate() {
    super.terminate();
    this.isEnded = true;
    if (!this.port) sessionStorage.hasEndedPython = true;
  }
}"""
IDLE, RUNNING = 1, 2
"""As in web/shell/threads.js."""
ALL_ARE = "(wanted) => threads.length && threads.every(({ state }) => state[0] === wanted)"
LIVING = "(count) => threads.filter((thread) => !thread.isEnded).length === count"
HANG_AS_FIREFOX_CAN = """() => {
  self.Worker = function () { Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); };
}"""
WAIT_ACROSS_A_SUSPENSION = """async (wasm) => {
  const thread = startThread(new WebAssembly.Module(new Uint8Array(wasm)), {});
  while (!thread.isReady()) await new Promise((resolve) => setTimeout(resolve));
  const { wait } = Atomics;
  let hasTimedOut = false;
  Atomics.wait = () => {
    [Atomics.wait, hasTimedOut] = [wait, true];
    return "timed-out";
  };
  while (!hasTimedOut) {
    thread.start("idle");
    thread.wait();
  }
  return thread.isRunning();
}"""


@pytest.fixture
def context(new_context):
    context = new_context(service_workers="allow")
    context.add_init_script(FOUR_CORES)
    context.add_init_script(OVERHEAR_THREADS)
    return context


@pytest.fixture
def python(site, page):
    """Python's worker on a second visit, before any search."""
    page.goto(site + "#mode=two")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    with page.expect_worker() as worker:
        page.reload()
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")
    return worker.value


def open_calculator(page):
    page.get_by_role("navigation", name="Sections").get_by_role("link", name="Analyse").click()
    expect(page.locator("[data-move]")).to_have_count(7)


@pytest.mark.main_flow
def test_the_second_visit_has_threads_and_a_setting_for_them(site, page):
    html = page.locator("html")
    page.goto(site + "analyse.html")
    expect(html).to_have_attribute("data-offline", "ready")
    expect(html).to_have_attribute("data-threads", "1")
    page.reload()
    expect(html).to_have_attribute("data-threads", "3")
    expect(page.locator("[data-move]")).to_have_count(7)  # The first lines move the button.
    endless = page.get_by_role("button", name="Until stopped")
    endless.click()
    expect(endless).to_have_attribute("aria-pressed", "true")
    page.wait_for_function("() => document.querySelector('[data-depth]')?.dataset.depth >= 16")
    page.wait_for_function(ALL_ARE, arg=RUNNING)

    page.get_by_role("button", name="Settings").click()
    cores = page.get_by_role("group", name="Processor cores")
    cores.get_by_role("button", name="2").click()
    expect(html).to_have_attribute("data-threads", "2")
    page.wait_for_function(LIVING, arg=1)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Stop", exact=True).click()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.wait_for_function("(idle) => threads.at(-1).state[0] === idle", arg=IDLE)
    expect(page.locator("[data-move]")).to_have_count(7)


@pytest.mark.usefixtures("python")
def test_the_reload_that_brings_threads_ends_the_first_visits_python(page):
    assert page.evaluate("sessionStorage.hasEndedPython")


def test_a_discarded_shared_memory_starts_a_collection(page, python):
    python.evaluate("() => { self.asked = new Promise((tell) => (self.collectSoon = tell)) }")
    open_calculator(page)
    page.evaluate("location.hash = 'size=10'")
    expect(page.locator("[data-move]")).to_have_count(9)
    assert python.evaluate("Promise.race([asked.then(() => true), new Promise(setTimeout)])")


def test_threads_that_never_start_do_not_hold_up_the_search(page, python):
    python.evaluate(HANG_AS_FIREFOX_CAN)
    page.evaluate("window.threadsNeverStart = true")
    open_calculator(page)
    expect(page.locator("[aria-busy=false] [data-move]")).to_have_count(7)
    assert page.evaluate("threads.length") == 2


def test_a_thread_outlasts_a_suspension_but_not_python(page, python):
    wasm = list(wat2wasm('(module (func (export "idle")))'))
    assert python.evaluate(WAIT_ACROSS_A_SUSPENSION, wasm) is False
    page.wait_for_function(LIVING, arg=1)
    python.evaluate("setTimeout(close)")
    page.wait_for_function(LIVING, arg=0)


def test_three_workers_give_the_review_that_one_engine_gives(site, page):
    game = read_game("10-15 23-19 6-10 22-17 11-16 17-13 16x23 13x6 2x9 27x2")
    review = Review(game).finish(*Host().reviewers())
    page.goto(site + "#mode=two")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    page.goto(f"{site}analyse.html#view=review&{urlencode(link_params(game))}")
    expect(page.locator("html")).to_have_attribute("data-threads", "3")
    expect(page.locator("[data-review=done]")).to_be_visible()
    expect(page.locator(".review-why")).to_have_text(str(review.judgement(5).explanation))
    points = page.locator(".review-graph polyline").get_attribute("points").split()
    heights = [float(point.split(",")[1]) for point in points]
    assert heights == pytest.approx([94 - 88 * chances for chances in review.chances()])
