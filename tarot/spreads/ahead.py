"""The year and the week ahead, labelled from the month or the day that the caller chooses."""

import datetime
from typing import Final

from tarot.errors import UnknownNameError, quote, wrong_type
from tarot.names.lexicon import fold
from tarot.spreads import catalogue
from tarot.spreads.spread import Spread
from tarot.spreads.text import Text


def _texts(**lists: str) -> tuple[Text, ...]:
    rows = zip(*map(str.split, lists.values()), strict=True)
    return tuple(Text(dict(zip(lists, row, strict=True))) for row in rows)


_MONTHS: Final = _texts(
    en="January February March April May June July August September October November December",
    fr="Janvier Février Mars Avril Mai Juin Juillet Août Septembre Octobre Novembre Décembre",
    it="Gennaio Febbraio Marzo Aprile Maggio Giugno Luglio Agosto Settembre Ottobre Novembre "
    "Dicembre",
    es="Enero Febrero Marzo Abril Mayo Junio Julio Agosto Septiembre Octubre Noviembre Diciembre",
    de="Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    pt="Janeiro Fevereiro Março Abril Maio Junho Julho Agosto Setembro Outubro Novembro Dezembro",
)
_DAYS: Final = _texts(
    en="Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    fr="Lundi Mardi Mercredi Jeudi Vendredi Samedi Dimanche",
    it="Lunedì Martedì Mercoledì Giovedì Venerdì Sabato Domenica",
    es="Lunes Martes Miércoles Jueves Viernes Sábado Domingo",
    de="Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
    pt="Segunda-feira Terça-feira Quarta-feira Quinta-feira Sexta-feira Sábado Domingo",
)


def year_ahead(first: int | str | datetime.date = 1) -> Spread:
    """Return ``year-ahead`` with its months named. *first* is a month's number or name, or a date.

    >>> [str(position) for position in year_ahead("novembre").positions[:3]]
    ['November', 'December', 'January']
    """
    spread = catalogue.get("year-ahead")
    month = first.month if isinstance(first, datetime.date) else first
    return spread.relabelled([*_starting(_MONTHS, month, "month"), spread.positions[-1].label])


def week_ahead(first: int | str | datetime.date = 1) -> Spread:
    """Return ``week-ahead`` with its days named. *first* is a day's number or name, or a date.

    Monday is 1 and Sunday 7, as in ``date.isoweekday()``.
    """
    day = first.isoweekday() if isinstance(first, datetime.date) else first
    return catalogue.get("week-ahead").relabelled(_starting(_DAYS, day, "day"))


def _starting(cycle: tuple[Text, ...], first: int | str, unit: str) -> tuple[Text, ...]:
    if isinstance(first, bool) or not isinstance(first, int | str):
        raise wrong_type(f"the first {unit}", "a number, a name or a date", first)
    wanted = fold(first).strip().lstrip("0") if isinstance(first, str) else first
    for index, text in enumerate(cycle):
        if wanted in (index + 1, str(index + 1), *(fold(name) for _, name in text.translations)):
            return cycle[index:] + cycle[:index]
    raise UnknownNameError(
        f"unknown {unit} {quote(first)}: give its name in a language of the readings, "
        f"or a number from 1 ({cycle[0]}) to {len(cycle)}"
    )
