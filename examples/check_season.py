"""Check a season's scoresheets and rank the players: check_season.py SHEET..."""

import sys

from tarot import TarotError, sheets


def main(paths: list[str]) -> None:
    reports = []
    for path in paths:
        try:
            reports.append(report := sheets.check(path))
        except TarotError as error:
            print("Left out:", error)
            continue
        print(f"{path}: {report.deals} deals", *report.problems, sep="\n")
    for line in sheets.standings(reports):
        print(f"{line.rank:2}. {line.name:12} {line.score:+6g}")


if __name__ == "__main__":
    main(sys.argv[1:])
