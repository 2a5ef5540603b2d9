"""A reading app: ``reading_app.py JOURNAL [LANGUAGE]``.

It asks for a question, reads three cards, clarifies any of them, and keeps the reading.
"""

import sys

from tarot import TarotError, spreads


def show(drawn: spreads.Drawn, reading: spreads.Reading, topic: str) -> None:
    name = f"{drawn.name}, {reading.reversed_word}" if drawn.reversed else drawn.name
    print(f"\n{drawn.mark}. {drawn.label}: {drawn.asks}")
    print(f"{name} ({drawn.astrology})\n{drawn.meaning(topic)}")


def main(path: str = "journal.jsonl", language: str = "en") -> None:
    journal = spreads.Journal(path)
    journal.check()
    question = input("Your question: ")
    reading = spreads.draw("three-card", reversals=0.25, question=question, language=language)
    while (topic := input(f"Topic {reading.topics}: ") or "general") not in reading.topics:
        print("Choose one of those topics.")
    for drawn in reading:
        show(drawn, reading, topic)
    while position := input("\nA position to clarify, or Enter: "):
        try:
            reading = reading.clarify(position)
        except TarotError as error:
            print(error)
        else:
            show(reading[-1], reading, topic)
    print(f"\n{reading.summary()}\n")
    journal.add(reading.with_notes(input("Your notes: ")))
    counts = journal.counts()
    print(f"\nReadings so far: {counts.readings}. Majors: {counts.majors} of {counts.total} cards.")


if __name__ == "__main__":
    main(*sys.argv[1:])
