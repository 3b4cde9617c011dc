"""Users' text on its way through markup.

Its punctuation is swapped for private-use characters, which neither Markdown nor LaTeX gives any
meaning. Each format swaps them back, escaped in its own way, as its last act.
"""

from __future__ import annotations

import re
import string
import unicodedata

_OFFSET = 0xF0000
_SHIELD = {ord(c): ord(c) + _OFFSET for c in string.punctuation}
_UNSHIELD = {hidden: plain for plain, hidden in _SHIELD.items()}
SHIELDED = re.compile("[\U000f0000-\U000f00ff]")
# Controls, direction overrides, surrogates, non-characters, and the planes that are ours.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff\U000f0000-\U0010ffff]"
)


def clean(text: str) -> str:
    """One line that cannot steer a terminal or break XML."""
    if text.isascii() and text.isprintable():
        return text
    safe = _UNSAFE.sub(lambda found: " " if found[0].isspace() else "?", text)
    return unicodedata.normalize("NFC", safe)


def shield(text: str) -> str:
    return clean(text).translate(_SHIELD)


def unshield(text: str) -> str:
    return text if text.isascii() else text.translate(_UNSHIELD)
