"""The wheel, away from the checkout: it serves the whole app, and runs in stock Pyodide."""

import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from crownhead.site.npm import PYODIDE

SEARCH_IN_STOCK_PYODIDE = """async (wheel) => {
  const { loadPyodide } = await import("./stock/pyodide.mjs");
  const pyodide = await loadPyodide();
  await pyodide.loadPackage(new URL(wheel, location.href).href);
  return pyodide.runPython(`
from crownhead import Board, Engine
analysis = Engine().analyse(Board.from_fen("W:W6,22,29:B18,K19"), depth=5)
f"{analysis.lines[0].move} {analysis.lines[0].verdict}"`);
}"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(build, cwd=Path(__file__).parents[2], check=True, capture_output=True)
    return next(folder.glob("crownhead-*-py3-none-any.whl"))


def test_the_wheel_serves_the_app_and_a_relay(wheel, tmp_path, page):
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    serve = [sys.executable, "-m", "crownhead", "serve", "--port=0", "--database=relay.sqlite3"]
    # With -m, the current folder comes before the checkout on Python's path.
    with subprocess.Popen(serve, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            page.goto(address + "analyse.html#fen=W:W6,22,29:B18,K19")
            expect(page.locator('[data-move="22x15"]')).to_be_visible()
            assert page.request.get(address + "relay/health").json()["ok"]
            page.close()
        finally:
            server.terminate()


def test_the_wheel_searches_in_someone_elses_pyodide_page(wheel, host_site, page):
    site = host_site()
    shutil.copytree(PYODIDE.path(""), site.directory / "stock")
    shutil.copy(wheel, site.directory)
    (site.directory / "theirs.html").write_text('<link rel="icon" href="data:,">')
    page.goto(site.url + "theirs.html")
    assert page.evaluate(SEARCH_IN_STOCK_PYODIDE, wheel.name) == "22x15 draw"
