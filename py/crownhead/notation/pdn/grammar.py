"""The pieces of PDN's syntax, widened to what real files hold.

Quantifiers are possessive wherever a match can fail late, which keeps reading linear.
"""

import re

DASH = r"[-\u2010-\u2015\u2212]"

# A comment that was never closed stops at the next game's tags.
COMMENT = r'\{(?:[^{}]*+\}|(?:[^}\n]++|\n(?!\[\w+[ ]"))*+\}?)'
WIDE_BRACE = "\uff5d"
"""Stands for } inside a comment, where PDN has no escape for it."""
LINE_COMMENT = r"%(?<!\S%).*+"

# Quotes inside a value often go unescaped, so only one before the bracket ends it.
_VALUE = r'(?:[^"\\\n]++|\\.|"(?![ \t]*+(?:\]|$)))*+'
TAG = rf'\[[ \t]*+([A-Za-z]\w*+)[ \t]*+(?:"({_VALUE})"?|\u201c([^\u201d\n]*+)\u201d?)[ \t]*+\]?'

_POINTS = r"(?:1/2|\xbd|0[.,]5|[012])"
RESULT = rf"(?:{_POINTS} ?(?:{DASH}|:) ?{_POINTS}|1/2|\xbd)(?![\w/]|{DASH}\d)"

LETTER_MOVE = r"\b[a-h][1-8][-x:]?[a-h][1-8]"
MOVE = rf"\d\d?+(?:\s*+(?:{DASH}|[xX:\xd7])\s*+\d\d?+){{1,30}}+(?!\d++(?!\.))"

WORDED_RESULT = r"(?i:(?:black|red|white) (?:wins?|won)|drawn?)"

_RESULTS = {
    "1-0": r"[12]-0|(black|red)(wins?|won)?",
    "0-1": r"0-[12]|white(wins?|won)?",
    "1/2-1/2": r"1-1|(1/2|\xbd|0[.,]5)(-(1/2|\xbd|0[.,]5))?|drawn?|=",
}


def standard_result(text: str) -> str:
    """Return PDN's spelling of a result. Text that names none comes back unchanged."""
    if text in _RESULTS:
        return text
    plain = re.sub(f"{DASH}|:", "-", "".join(text.lower().split()))
    return next((name for name, form in _RESULTS.items() if re.fullmatch(form, plain)), text)
