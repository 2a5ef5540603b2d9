"""Damage to good input: the edits that a fuzzer makes to text, JSON, bytes and workbooks."""

import copy
import io
import json
import re
import zipfile

TOKENS = [
    *"\0\t\n\r \"'#,;:=+-.*/\\()[]{}<>&%_",
    *["\r\n", "\ufeff", "\u2028", "\xa0", "\u2212", "\ud800", "é", "İ", "ß", "²", "٣", "½", "🃏"],
    *["0", "-1", "1e999", "nan", "inf", "0.5", "35,5", "1/2", "99", "9" * 30, "9" * 5000],
    *["null", "none", "true", "[]", "{}", '""', "[" * 3000, "x" * 20_000, " " * 20_000],
    *["EX", "T0", "T22", "HK", "pass", "garde", "end", "seat", "reversed", "Total", "XXI"],
]
VALUES = [
    *[None, True, False, 0, 1, -1, 2, 3, 4, 5, 78, 10**6, 10**30, 0.5, 1e308, float("nan")],
    *[[], [[]], [None], [0], [0, None], [0, 0, 0, 0], ["HK"], {}, {"": None}, {"en": 1}],
    *["", *TOKENS],
]
_WORD = re.compile(r"\w+")


def text(original, rng):
    for _ in range(rng.randint(1, 3)):
        original = _edit(original, rng)
    return original


def _edit(original, rng):
    at = rng.randint(0, len(original))
    head, tail, size = original[:at], original[at:], rng.choice([1, 1, 2, 5, 40])
    lines, words = original.split("\n"), list(_WORD.finditer(original))
    one, other = rng.randrange(len(lines)), rng.randrange(len(lines))
    match rng.randrange(9):
        case 0:
            return head + tail[size:]
        case 1:
            return head + tail[:size] * rng.choice([1, 2, 300]) + tail
        case 2:
            return head
        case 3:
            lines[one], lines[other] = lines[other], lines[one]
            return "\n".join(lines)
        case 4:
            lines[one : one + 1] = [lines[one]] * rng.choice([0, 2])
            return "\n".join(lines)
        case 5 | 6 | 7 if words:
            word, new = rng.choice(words), rng.choice([rng.choice(words)[0], rng.choice(TOKENS)])
            return original[: word.start()] + new + original[word.end() :]
    return head + rng.choice(TOKENS) + tail


def data(original, rng):
    """Return JSON values with parts replaced, moved, repeated or left out."""
    root = [copy.deepcopy(original)]
    for _ in range(rng.randint(1, 2)):
        holder, key = _place(root, rng)
        match rng.randrange(6):
            case 0 if holder is not root:
                del holder[key]
            case 1 if isinstance(holder, list) and holder is not root:
                holder.insert(key, copy.deepcopy(holder[key]))
            case 2:
                other, name = _place(root, rng)
                holder[key] = copy.deepcopy(other[name])
            case 3 if type(holder[key]) is int:
                holder[key] += rng.choice([-1, 1])
            case 3 if type(holder[key]) is str:
                holder[key] = text(holder[key], rng)
            case _:
                holder[key] = copy.deepcopy(rng.choice(VALUES))
    return root[0]


def _place(root, rng):
    """Walk down at random, so that a short entry is hit as often as a long one."""
    holder, key = root, 0
    while isinstance(inner := holder[key], list | dict) and inner and rng.random() < 0.9:
        holder, key = inner, rng.choice(list(inner) if type(inner) is dict else range(len(inner)))
    return holder, key


def raw(original, rng):
    at = rng.randint(0, len(original))
    return original[:at] + rng.randbytes(rng.randrange(4)) + original[at + rng.randrange(4) :]


def file(original, rng):
    """Return the bytes of a text file, damaged in its structure, its text or its encoding."""
    if original.startswith("{") and rng.random() < 0.7:
        return json.dumps(data(json.loads(original), rng)).encode()
    if rng.random() < 0.1:
        return raw(original.encode(rng.choice(["utf-8", "utf-16"])), rng)
    return text(original, rng).encode(errors="surrogatepass")


def workbook(original, rng):
    if rng.random() < 0.2:
        return raw(original, rng)
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(original)) as old, zipfile.ZipFile(out, "w") as new:
        names = old.namelist()
        victim = rng.choice([*names, *[name for name in names if "sheets/" in name] * 5])
        for name in names:
            new.writestr(
                name, file(old.read(name).decode(), rng) if name == victim else old.read(name)
            )
    return out.getvalue()
