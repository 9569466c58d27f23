"""Every text that the page can show exists in every language."""

import ast
import json
import re
from itertools import filterfalse
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from crownhead.app.analyse.ranking import STANDINGS
from crownhead.app.analyse.search import EFFORTS
from crownhead.app.analyse.sketch import Query
from crownhead.app.analyse.undo import Undo
from crownhead.app.host import Evaluation
from crownhead.app.library.views import ShelfName
from crownhead.app.online.page import Topic
from crownhead.app.playout.views import Goal, Slip
from crownhead.app.views import QuietView
from crownhead.engine.analysis import Verdict
from crownhead.rules.ballots import ballots
from crownhead.rules.openings import TRADITIONAL
from crownhead.rules.ruleset import RULES_NAMES
from crownhead.site.pages import joined_catalogues

ROOT = Path(__file__).parents[2]
WEB, PACKAGE = ROOT / "web", ROOT / "py" / "crownhead"
KEY = re.compile(r'(?<![\w.])"([a-z]+(?:\.\w+)+)"')
BUILT_KEY = re.compile(r"`([a-z]+\.[\w.]*\${[^`]*)`")
NO_KEY = re.compile(
    r"\.(?:css|html|js|json|mjs|pdn|png|svg|txt|wasm)$"  # files
    r"|^crownhead\."  # Python's modules
    r"|^(?:aside|journal|online\.1|preference\.1|state)\."  # what the browser stores
)


def flattened(tree, prefix=""):
    for name, value in tree.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


@pytest.fixture(scope="module")
def catalogues():
    """By language and key, the text. Every language has the plural form `other`."""
    files = {p.relative_to(WEB).as_posix(): p.read_bytes() for p in WEB.glob("locales/*/*.json")}
    return {
        Path(name).stem: {
            key.removesuffix("_other"): text
            for key, text in flattened(json.loads(content))
            if not key.endswith(("_zero", "_one"))
        }
        for name, content in joined_catalogues(files).items()
    }


def test_both_languages_have_the_same_texts(catalogues):
    assert catalogues.keys() == {"en", "ja"}
    assert catalogues["en"].keys() == catalogues["ja"].keys()


def test_a_translation_uses_the_same_values(catalogues):
    english, japanese = (
        {key: set(re.findall(r"{{(\w+)", text)) for key, text in catalogues[language].items()}
        for language in ("en", "ja")
    )
    assert english == japanese


def test_no_sentence_is_left_in_english(catalogues):
    assert not [
        key
        for key, text in catalogues["ja"].items()
        if re.search(r"(\b[a-z]+ ){3}", text) and text.isascii()
    ]


@pytest.fixture(scope="module")
def scripts():
    """Without the names of preferences, stored records and files, which have dots too."""
    source = "\n".join(script.read_text(encoding="utf-8") for script in WEB.rglob("*.js"))
    return re.sub(r'(?:[pP]reference|read|write|setAside|download)\(\s*["`][^"`]*["`]', "", source)


def test_every_key_in_the_scripts_has_a_text(catalogues, scripts):
    used = set(filterfalse(NO_KEY.search, KEY.findall(scripts)))
    assert len(used) > 100
    # A script may choose a group of texts first, and then one of them.
    assert used - catalogues["en"].keys() <= {"playout.goal", "playout.goalSecond"}


def test_every_key_that_a_script_builds_can_have_a_text(catalogues, scripts):
    built = set(filterfalse(NO_KEY.search, BUILT_KEY.findall(scripts)))
    patterns = {key: ".*".join(map(re.escape, re.split(r"\${.*?}", key))) for key in built}
    assert len(built) > 50
    assert not [
        key
        for key, pattern in patterns.items()
        if not any(re.fullmatch(pattern, known) for known in catalogues["en"])
    ]


def choices(view, field):
    return get_args(get_type_hints(view)[field])


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("analyse.effort.{}", EFFORTS),
        ("analyse.evaluation.{}", get_args(Evaluation)),
        ("analyse.lost.{}", choices(Undo, "lost")),
        ("analyse.query.{}", set(choices(Query, "kind")) - {"uncrowned"}),
        ("analyse.standing.{}", STANDINGS),
        ("analyse.verdict.{}", get_args(Verdict)),
        ("game.{}", choices(QuietView, "reason")),
        ("library.shelf.{}", get_args(ShelfName)),
        ("online.notice.{}", get_args(Topic)),
        ("opening.{}", {*TRADITIONAL.values(), *(ballot.name for ballot in ballots())} - {""}),
        ("playout.goal.{}", get_args(Goal)),
        ("playout.slipped.{}", get_args(Slip)),
        ("rules.{}.known", RULES_NAMES),
        ("rules.{}.meaning", RULES_NAMES),
        ("rules.{}.name", RULES_NAMES),
    ],
)
def test_every_value_that_python_puts_into_a_key_has_a_text(catalogues, key, values):
    assert values
    assert not set(map(key.format, values)) - catalogues["en"].keys()


def error_codes(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(func=ast.Name(id=name), args=[ast.Constant(value=str(code)), _, *_]) if (
                name.endswith("Error")
            ):
                yield code
            case ast.Assign(
                targets=[ast.Tuple(elts=[ast.Name(id="code"), *_])],
                value=ast.Tuple(elts=[ast.Constant(value=code), *_]),
            ):
                yield code


def test_every_error_that_the_page_can_meet_has_a_text(catalogues):
    codes = {
        f"error.{code}"
        for folder in ("app", "engine", "notation", "picture", "rules")
        for module in (PACKAGE / folder).rglob("*.py")
        for code in error_codes(module.read_text(encoding="utf-8"))
    }
    assert {"error.must_capture", "error.fen_turn"} <= codes
    assert not sorted(codes - catalogues["en"].keys())


def test_no_opening_keeps_its_english_name(catalogues):
    names = [text for key, text in catalogues["ja"].items() if key.startswith("opening.")]
    assert names
    assert not [name for name in names if re.search("[a-z]", name)]
