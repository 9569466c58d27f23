"""Python's start in a worker, on the trimmed standard library."""

import re

import pytest

WORKER = """
import { bootPython } from "./boot.js";
const progress = [];
const python = bootPython((fraction) => progress.push(fraction));
python.catch(() => {});
onmessage = ({ data }) => python
  .then((pyodide) => pyodide.runPython(data))
  .then((value) => postMessage({ value, progress }), (error) => postMessage({ error: `${error}` }));
"""
RUN = """(code) => new Promise((resolve) => {
  window.worker ??= new Worker("probe.js", { type: "module" });
  worker.onmessage = ({ data }) => resolve(data);
  worker.postMessage(code);
})"""


@pytest.fixture
def bare_site(host_site):
    site = host_site()
    (site.directory / "probe.js").write_text(WORKER.replace("./", f"./{site.code}"))
    (site.directory / "probe.html").write_text('<link rel="icon" href="data:,">')
    return site


@pytest.fixture
def run_python(page, bare_site):
    page.goto(bare_site.url + "probe.html")
    return lambda code: page.evaluate(RUN, code)


def test_progress_follows_the_bytes_to_the_end(run_python):
    progress = run_python("1")["progress"]
    assert len(progress) > 3
    assert progress == sorted(progress)
    assert progress[-1] == 1


@pytest.mark.main_flow
def test_a_bundle_is_fetched_when_first_imported(run_python, bare_site):
    def downloads():
        return [name for name in bare_site.requests if name.startswith("python/text.")]

    run_python("import crownhead")
    assert not downloads()
    decode = "import chardet; text = {!r}; text.decode(chardet.detect(text)['encoding'])"
    text = "Чемпионат города по русским шашкам, партия первая, ход белых"
    assert run_python(decode.format(text.encode("cp1251"))).get("value") == text
    assert len(downloads()) == 1


def test_every_module_of_ours_imports_on_the_trimmed_library(run_python):
    answer = run_python("""
import crownhead, pkgutil
modules = [module.name for module in pkgutil.walk_packages(crownhead.__path__, "crownhead.")]
" ".join(name for name in modules if __import__(name))""")
    assert "error" not in answer, answer["error"]
    assert "crownhead.engine" in answer["value"]
    assert not re.search(r"crownhead\.(cli|hub|lab|relay|site)", answer["value"])


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_text("?")])
def test_a_missing_or_broken_runtime_is_an_error_and_not_a_hang(
    run_python, bare_site, problems, damage
):
    damage(next(bare_site.directory.glob("*/pyodide.asm.wasm")))
    assert re.search("HTTP 404|CompileError", run_python("1")["error"])
    problems.clear()
