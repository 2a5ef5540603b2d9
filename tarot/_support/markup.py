"""Users' text, made safe for a picture or a notebook."""

import html
import re
from collections.abc import Iterable, Sequence
from typing import Final

_FORBIDDEN: Final = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def clean(text: str) -> str:
    """Put *text* on one line, without the characters that XML forbids."""
    spaced = re.sub(r"[\t-\r\x85\u2028\u2029]", " ", text)
    return re.sub(" +", " ", _FORBIDDEN.sub("", spaced)).strip()


def escape(text: str) -> str:
    """Return markup that shows *text* as it is."""
    return html.escape(clean(text))


def html_table(
    rows: Sequence[Sequence[str]],
    alignments: str = "",
    *,
    caption: str = "",
    notes: Iterable[str] = (),
) -> str:
    """Return a table for a notebook, with the first row as its heading and *notes* below it.

    *alignments* has a ``<`` or a ``>`` for each column, and any further column is aligned right.
    All text is escaped. The classes stop a notebook from reading ``$`` as the start of a formula.
    """
    lines = [f"<caption>{escape(caption)}</caption>"] if caption else []
    for number, row in enumerate(rows):
        tag = "td" if number else "th"
        sides = ("left" if mark == "<" else "right" for mark in alignments.ljust(len(row)))
        cells = (
            f'<{tag} style="text-align:{side}">{escape(text)}</{tag}>'
            for text, side in zip(row, sides, strict=False)
        )
        lines.append(f"<tr>{''.join(cells)}</tr>")
    below = "".join(f"<p>{escape(note)}</p>" for note in notes)
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><table>{"".join(lines)}</table>{below}</div>'
    )
