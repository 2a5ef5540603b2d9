"""A chat bot that answers "!card" with the sender's card of the day.

It reads messages such as "ada: !card" or "luc: !card marseille" from standard input, and saves each
picture in the folder given, if any. On a real service, call `reply` from that service's handler.
"""

import datetime
import sys
from pathlib import Path

from tarot import TarotError, spreads


def reply(
    user: str, message: str, today: datetime.date, pictures: Path | None = None
) -> str | None:
    command, _, naming = message.strip().partition(" ")
    if command != "!card":
        return None
    try:
        # The user and the date fix the card, so there is nothing to store.
        reading = spreads.card_of_the_day(user, today, reversals=True, naming=naming or "rws")
    except TarotError as error:
        return f"@{user} {error}"
    drawn = reading[0]
    if pictures is not None:
        reading.write(pictures / f"{today}-{drawn.card}{'-reversed' * drawn.reversed}.svg")
    name = f"{drawn.name}, {reading.reversed_word}" if drawn.reversed else drawn.name
    return f"@{user} {reading.title}: {name} ({', '.join(drawn.keywords)})"


def main(pictures: Path | None = None) -> None:
    for line in sys.stdin:
        user, _, message = line.partition(":")
        if answer := reply(user.strip(), message, datetime.date.today(), pictures):
            print(answer, flush=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
