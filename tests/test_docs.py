"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in text_of(p)], ids=lambda p: p.name)
def test_the_examples_run(page):
    examples = re.sub(r"^```.*$", "", text_of(page), flags=re.MULTILINE)
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 0) == (0, True)


def anchors_of(page):
    """As GitHub names the headings."""
    headings = re.findall(r"^#+ (.*)", text_of(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_to_a_file_or_a_heading_is_good():
    links = [
        (page.name, page.parent / (name or page.name), anchor)
        for page in PAGES
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page))
    ]
    assert len(links) > len(PAGES)
    assert not [
        f"{source}: {target.name}#{anchor}"
        for source, target, anchor in links
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
