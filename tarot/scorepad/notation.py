"""A deal as it is typed on one line, such as ``garde Ana 49 points 2 oudlers``."""

import copy
import re
from collections.abc import Mapping, Sequence
from typing import Any, Final, final

from tarot.errors import ParseError, quote
from tarot.messages import Message
from tarot.scorepad.facts import GAME, NOBODY, SIDES, Fact, Kind, Words, fold, spellings

# Their translations can be typed too.
WORDS: Final = ("won", "lost", "alone", "with", "by", "yes", "no", "out")

_NUMBER: Final = r"[0-9]{1,9}(?:[.,][0-9]{1,2}(?![0-9])|/[012]| [12]/3)?"
_TOKEN: Final = re.compile(rf"[+-]?{_NUMBER}(?![^\s,;:=])|[,;]|[^\s,;:=]+")
_MOST_LETTERS: Final = 2000
_LONGEST_PHRASE: Final = 6
# The facts that "won by 5" can mean. A game has at most one of them.
_BY: Final = ("margin", "difference", "steps")
_ANY_ITEM: Final = Message("a player, a number or a word that help lists")


@final
class _Tokens:
    """The words of a line. A name or a term may take up several."""

    def __init__(self, text: str, players: Sequence[str]) -> None:
        if len(text) > _MOST_LETTERS:
            template = "a line can have at most {most:,} characters"
            raise ParseError(Message(template, most=_MOST_LETTERS))
        self.words: list[str] = _TOKEN.findall(text.replace("\N{MINUS SIGN}", "-"))
        self.at = 0
        self._players = players
        self._exact = {" ".join(_TOKEN.findall(name)): name for name in players}
        folded = [fold(typed) for typed in self._exact]
        self._folded = {
            key: name
            for key, name in zip(folded, self._exact.values(), strict=True)
            if folded.count(key) == 1
        }

    @property
    def next(self) -> str:
        return self.words[self.at] if self.at < len(self.words) else ""

    def take(self, known: Mapping[str, str], *, exact: bool = False) -> str | None:
        """Take the longest run of words that is *known*, and return what it stands for."""
        for end in range(min(self.at + _LONGEST_PHRASE, len(self.words)), self.at, -1):
            phrase = " ".join(self.words[self.at : end])
            if (found := known.get(phrase if exact else fold(phrase))) is not None:
                self.at = end
                return found
        return None

    def sees(self, known: Mapping[str, str]) -> bool:
        start, found = self.at, self.take(known)
        self.at = start
        return found is not None

    def player(self, reserved: Mapping[str, str]) -> str | None:
        """Take a name, in any case or abbreviated. A *reserved* word must match exactly."""
        if (name := self.take(self._exact, exact=True)) is not None or self.sees(reserved):
            return name
        if (name := self.take(self._folded)) is not None or not self.next.isalpha():
            return name
        begun = [name for name in self._players if fold(name).startswith(fold(self.next))]
        self.at += len(begun) == 1
        return begun[0] if len(begun) == 1 else None

    def number(self, sign: str = "") -> int | float | str | None:
        """Take a number that starts with the pattern *sign*. Thirds stay as text."""
        if not re.fullmatch(sign + _NUMBER, word := self.next):
            return None
        self.at += 1
        if "/" in word:
            return word
        return int(word) if word.lstrip("+-").isdecimal() else float(word.replace(",", "."))

    def expected(self, what: str) -> ParseError:
        if not self.next:
            return ParseError(Message("the line ends too soon: expected {what}", what=what))
        template = "{word} is not understood here: expected {what}"
        return ParseError(Message(template, word=quote(self.next), what=what))


@final
class TypedDeal:
    """Gathers the facts of a deal from a line, and from the answers to any questions."""

    def __init__(self, facts: Mapping[str, Fact], players: Sequence[str]) -> None:
        self.told: dict[str, Any] = {}
        """The arguments for ``Scorepad.add``."""
        self._facts, self._players = facts, players
        self._levels = spellings(facts["doubled"].levels if "doubled" in facts else ())
        names = spellings(tuple(name.replace("_", "-") for name in facts))
        singular = {typed.removesuffix("s"): name for typed, name in names.items()}
        self._keywords = singular | names | self._levels | spellings(WORDS)
        self._keywords |= dict.fromkeys(spellings(("sitting-out",)), "out")
        self._tokens = _Tokens("", players)

    def read(self, line: str, asked: Fact | None = None) -> None:
        """Add the facts of *line*, which may be the answer to a fact that was *asked* for."""
        before = copy.deepcopy(self.told)
        try:
            self._read(line, asked)
        except ParseError:
            self.told = before
            raise

    def _read(self, line: str, asked: Fact | None) -> None:
        text, _, note = line.partition("#")
        if note.strip():
            self.told["note"] = note.strip()
        tokens = self._tokens = _Tokens(text, self._players)
        if asked is None:
            if (contract := tokens.take(spellings(self._facts["contract"].words))) is not None:
                self.told["contract"] = contract
        elif self._answers(asked):
            if self.told.get(asked.name) == NOBODY or asked.kind is Kind.COUNTS:
                # The fact was told but not fully, so the answer replaces it.
                self.told.pop(asked.name, None)
                self.told.pop("points" if asked.name == "piles" else "", None)
            self._fact(asked)
        while tokens.next:
            self._item()

    def _answers(self, asked: Fact) -> bool:
        """Say whether the line starts with the value that was *asked* for, and not another fact."""
        tokens = self._tokens
        if asked.kind is Kind.FLAG:
            return tokens.sees(_yes_or_no())
        if tokens.next in self._players or tokens.sees(spellings((*asked.words, *SIDES))):
            return True
        return not (tokens.sees(self._keywords) or tokens.next.startswith(("+", "-")))

    def _item(self) -> None:
        tokens, told = self._tokens, self.told
        if tokens.next in (",", ";"):
            tokens.at += 1
        elif counts := self._counts(least=2 if "taker" in self._facts else 1):
            self._set("points", counts)
        elif (role := self._open_role()) and (name := self._player()) is not None:
            told[role] = name
        elif (word := tokens.take(self._keywords)) is not None:
            self._keyword(word)
        elif (number := tokens.number()) is not None:
            self._set(self._unit() or ("oudlers" if self._wants_oudlers() else "points"), number)
        elif re.fullmatch(rf"[+-]{_NUMBER}", signed := tokens.next) and self._by():
            tokens.words[tokens.at] = signed[1:]
            self._result(made=signed[0] == "+")
        elif "contract" not in told and "taker" in self._facts:
            raise tokens.expected(self._one_of(self._facts["contract"].words))
        else:
            raise tokens.expected(_ANY_ITEM)

    def _open_role(self) -> str | None:
        roles = (role for role in ("taker", "partner") if role in self._facts)
        return next((role for role in roles if role not in self.told), None)

    def _wants_oudlers(self) -> bool:
        return "oudlers" in self._facts and "points" in self.told

    def _by(self) -> str | None:
        return next((name for name in _BY if name in self._facts), None)

    def _unit(self) -> str | None:
        """Take the unit after a number, such as "points", and return that fact's name."""
        tokens, start = self._tokens, self._tokens.at
        name = (tokens.take(self._keywords) or "").replace("-", "_")
        if name in self._facts and self._facts[name].kind is Kind.NUMBER:
            return name
        tokens.at = start
        return None

    def _keyword(self, word: str) -> None:
        tokens = self._tokens
        if word in ("won", "lost") or (word == "made" and not tokens.sees(_yes_or_no())):
            self._result(made=word != "lost")
        elif word == "alone":
            self._set("partner", None)
        elif word == "out":
            self._set("sitting_out", self._some_players())
        elif word in self._levels.values():
            if tokens.sees(spellings(self._facts["announced"].words)):
                template = (
                    "is it the game that was doubled, or {word}? Put a comma before {word}, "
                    "or type {doubled} {word}"
                )
                raise ParseError(
                    Message(template, word=tokens.next, doubled=self._facts["doubled"])
                )
            self._double_game(self._player(), word)
        elif word in ("by", "yes", "no"):
            tokens.at -= 1
            raise tokens.expected(_ANY_ITEM)
        elif word != "with":
            self._fact(self._facts[word.replace("-", "_")])

    def _result(self, *, made: bool) -> None:
        """Note a win or a loss, with any number that follows: by how much."""
        tokens = self._tokens
        self._set("made", made)
        by = tokens.take(spellings(("by",)))
        if (margin := self._by()) is None:
            return
        if (number := tokens.number()) is not None:
            unit = self._unit()
            if unit == "points" and not by:
                template = (
                    "is {number} the count, or by how much? Type by {number} for the margin, "
                    "or put a comma before the count"
                )
                raise ParseError(Message(template, number=number))
            self._set(margin if unit is None or unit == "points" else unit, number)

    def _fact(self, fact: Fact) -> None:
        tokens = self._tokens
        match fact.kind:
            case Kind.FLAG:
                self._set(fact.name, tokens.take(_yes_or_no()) != "no")
            case Kind.WORD:
                self._set(fact.name, self._word(fact.words))
            case Kind.WORDS:
                self.told.setdefault(fact.name, []).append(self._word(fact.words))
                while (word := tokens.take(spellings(fact.words))) is not None:
                    self.told[fact.name].append(word)
            case Kind.PLAYER:
                self._set(fact.name, self._who((NOBODY,), Message("a player")))
            case Kind.SIDE:
                self._set(
                    fact.name, self._who(SIDES, Message("attack, defence, nobody or a player"))
                )
            case Kind.PLAYERS:
                self.told.setdefault(fact.name, []).extend(self._some_players())
            case Kind.NUMBER | Kind.COUNTS:
                number = tokens.number() if fact.kind is Kind.NUMBER else None
                if number is None and not (counts := self._counts(least=1)):
                    names = fact.kind is Kind.COUNTS
                    raise tokens.expected(Message("a player and a number" if names else "a number"))
                self._set(fact.name, counts if number is None else number)
            case Kind.CLAIMS:
                word, who = self._word(fact.words), self._who(SIDES[:2], Message("a player"))
                # Only Mitigati's declarations have a number.
                count = tokens.number() if "taker" not in self._facts else None
                self.told.setdefault(fact.name, {}).setdefault(word, {})[who] = count
            case Kind.DOUBLES:
                word, first = tokens.take(spellings(fact.words)) or GAME, self._player()
                self._double(word, first, tokens.take(self._levels) or fact.levels[0])

    def _double(self, word: str, first: str | None, level: str) -> None:
        """Note that *word* was doubled up to *level*, and who was the *first* to double it."""
        doubled = self.told.setdefault("doubled", {})
        if word not in doubled:
            doubled[word] = level if first is None else {first: level}
        elif isinstance(doubled[word], dict) and first not in (None, *doubled[word]):
            doubled[word][first] = level
        else:
            raise _twice(self._facts["doubled"])

    def _double_game(self, speaker: str | None, level: str) -> None:
        """Note a double as it was said. "Kontra Cy rekontra Ana" is one double and its answer."""
        step, doubled = self._facts["doubled"].levels.index(level), self.told.get("doubled", {})
        if not step or GAME not in doubled:
            self._double(GAME, None if step % 2 else speaker, level)
        elif isinstance(said := doubled[GAME], dict):
            said[speaker if speaker in said else next(reversed(said))] = level
        else:
            doubled[GAME] = level

    def _set(self, name: str, value: object) -> None:
        if name in self.told:
            raise _twice(self._facts.get(name, name))
        self.told[name] = value

    def _player(self) -> str | None:
        return self._tokens.player(self._keywords)

    def _some_players(self) -> list[str]:
        players = []
        while (name := self._player()) is not None:
            players.append(name)
            self._tokens.take({",": ""})
        if not players:
            raise self._tokens.expected(Message("a player"))
        return players

    def _who(self, words: tuple[str, ...], wanted: str) -> str:
        tokens = self._tokens
        who = tokens.player(self._keywords | spellings(words)) or tokens.take(spellings(words))
        if who is None:
            raise tokens.expected(wanted)
        return who

    def _word(self, words: tuple[str, ...]) -> str:
        if (word := self._tokens.take(spellings(words))) is None:
            raise self._tokens.expected(self._one_of(words))
        return word

    def _one_of(self, words: tuple[str, ...]) -> str:
        return Message("one of {words}", words=Words(words))

    def _counts(self, least: int) -> dict[str, object]:
        """Take names that each have a number, if there are at least so many."""
        start = self._tokens.at
        if len(counts := _pairs(self._tokens, self._keywords, "")) < least:
            self._tokens.at = start
            return {}
        return counts


def _twice(fact: Fact | str) -> ParseError:
    return ParseError(Message("{fact} is there twice", fact=fact))


def _yes_or_no() -> dict[str, str]:
    return spellings(("yes", "no"))


def _pairs(tokens: _Tokens, reserved: Mapping[str, str], sign: str) -> dict[str, Any]:
    pairs: dict[str, Any] = {}
    while True:
        start = tokens.at
        tokens.at += bool(pairs) and tokens.next in (",", ";")
        if (name := tokens.player(reserved)) is None or (number := tokens.number(sign)) is None:
            tokens.at = start
            return pairs
        if name in pairs:
            raise _twice(name)
        pairs[name] = number


def read_amounts(line: str, players: Sequence[str]) -> tuple[dict[str, int], str]:
    """Return the amounts and the note of an adjustment, such as ``Bo -20 Cy +20 # revoke``."""
    text, _, note = line.partition("#")
    tokens = _Tokens(text, players)
    amounts = _pairs(tokens, {}, "[+-]")
    if tokens.next or not amounts:
        raise tokens.expected(Message("a player and an amount with its sign, such as -20"))
    return amounts, note.strip()
