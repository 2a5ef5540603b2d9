"""Users' text, made safe for a picture."""

import html
import re
from typing import Final

_FORBIDDEN: Final = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def clean(text: str) -> str:
    """Put *text* on one line, without the characters that XML forbids."""
    spaced = re.sub(r"[\t-\r\x85\u2028\u2029]", " ", text)
    return re.sub(" +", " ", _FORBIDDEN.sub("", spaced)).strip()


def escape(text: str) -> str:
    """Return markup that shows *text* as it is."""
    return html.escape(clean(text))
