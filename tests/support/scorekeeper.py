"""Invents an evening of French Tarot, and writes it down in one of many ways."""

import csv
import io
from typing import NamedTuple

from tarot import TarotError
from tarot.games import french
from tarot.games.french import Contract, Handful, Side

NAMES = ["Anaïs", "Jean-Luc", "Zoé", "Noël B.", "Mehdi", "Lou", "N'Golo", "Iris", "Ève"]
CONTRACTS = [
    ["Petite", "Garde", "Garde sans", "Garde contre"],
    ["P", "G", "GS", "GC"],
    ["PRISE", "GARDE", "GARDE SANS LE CHIEN", "GARDE CONTRE LE CHIEN"],
    ["prise", "garde", "gardeSans", "gardeContre"],
    ["Pe", "G", "G. Sans", "Garde-contre"],
    ["Take", "Guard", "Guard Without", "Guard Against"],
]
BIDS = [Contract.PETITE, Contract.GARDE, Contract.GARDE_SANS, Contract.GARDE_CONTRE]


class Deal(NamedTuple):
    seats: list
    tally: french.Tally | None
    scores: dict

    def name(self, seat):
        return "" if seat is None else self.seats[seat]


def invent(rng, names, size, count, *, bonuses=True, passes=True, **options):
    """Return deals with plausible counts. Takers go round, so that everyone takes."""
    rules, deals = french.Rules(players=size, **options), []
    while len(deals) < count:
        start = len(deals) % len(names)
        seats = (names[start:] + names[:start])[:size]
        if passes and len(names) < len(deals) < count - 1 and rng.random() < 0.1:
            deals.append(Deal(seats, None, {}))
            continue
        slam = bonuses and rng.random() < 0.05
        try:
            tally = french.Tally(
                contract=rng.choice(rules.contracts),
                taker=0,
                partner=rng.choice([None, 1, 2, 3, 4]) if size == 5 else None,
                points=87 if slam else rng.randint(25, 70) + (size != 4) * rng.choice([0, 0.5]),
                oudlers=rng.randint(0, 3),
                petit_au_bout=rng.choice([None] * 4 + list(Side)) if bonuses else None,
                handfuls=(rng.choice(list(Handful)),) if bonuses and rng.random() < 0.2 else (),
                slam=Side.ATTACK if slam else None,
                slam_announced=bonuses and rng.random() < (0.5 if slam else 0.03),
            )
            scores = french.score(tally, rules).scores
        except TarotError:
            continue
        if scores[0]:
            deals.append(Deal(seats, tally, dict(zip(seats, scores, strict=True))))
    return deals


def totals(deals, names):
    return {name: sum(deal.scores.get(name, 0) for deal in deals) for name in names}


def fact_columns(rng, size, count):
    """Return {header: function of a deal}. *count*: points, flipped, margin, cell or none."""
    pick, words = rng.choice, rng.choice(CONTRACTS)
    sides = pick([("Attaque", "Défense"), ("Preneur", "Defense"), ("attack", "defence")])
    results = pick([("Réussie", "Chutée"), ("fait", "chute"), ("oui", "non"), ("made", "failed")])

    def score(deal):
        return french.score(deal.tally, french.Rules(players=size))

    def bid(deal):
        return words[BIDS.index(deal.tally.contract)]

    def signed(deal):
        return f"{'+' if score(deal).made else '-'}{score(deal).margin}"

    contract = pick(["Contrat", "Annonce", "Enchère", "Bid", "Contract"])
    oudlers = pick(["Bouts", "Nb bouts", "Nombre de bouts", "Oudlers"])
    points = pick(["Points", "Score", "points_preneur", "Card points"])
    columns = {contract: bid, pick(["Preneur", "Taker", "Attacker"]): lambda deal: deal.name(0)}
    if size == 5:
        alone = pick(["Seul", "ToutSeul", "Personne", "Solo", "Chien", "", None])
        columns[pick(["Appelé", "Joueur appelé", "Partenaire", "Partner"])] = lambda deal: (
            deal.name(deal.tally.partner) or (deal.name(0) if alone is None else alone)
        )
    if count == "points":
        columns[points] = lambda deal: deal.tally.points
        columns[oudlers] = lambda deal: deal.tally.oudlers
    elif count == "flipped":
        columns["Pour"] = lambda deal: sides[deal.tally.points < 45]
        columns["Points"] = lambda d: 91 - d.tally.points if d.tally.points < 45 else d.tally.points
        columns[oudlers] = lambda d: 3 - d.tally.oudlers if d.tally.points < 45 else d.tally.oudlers
    elif count == "margin" and rng.random() < 0.5:
        columns[pick(["De combien", "Écart", "Margin"])] = signed
    elif count == "margin":
        columns[pick(["De combien", "Écart", "Margin"])] = lambda deal: score(deal).margin
        columns[pick(["Bilan", "Résultat", "Result"])] = lambda deal: results[not score(deal).made]
    elif count == "cell":
        columns[contract] = lambda deal: f"{bid(deal)}, {signed(deal)}"
    elif rng.random() < 0.5:
        columns[oudlers] = lambda deal: deal.tally.oudlers
    return columns | _bonus_columns(rng, size, sides)


def _bonus_columns(rng, size, sides):
    pick, by_name = rng.choice, rng.random() < 0.3
    no_petit = pick(["", "aucun", "Pas de petit au bout"])

    def petit(deal):
        if (side := deal.tally.petit_au_bout) is None:
            return no_petit
        seat = next(seat for seat in range(size) if deal.tally.side_of(seat) is side)
        return deal.name(seat) if by_name else sides[side is Side.DEFENCE]

    def slam(deal):
        made, announced = deal.tally.slam is not None, deal.tally.slam_announced
        return [["Pas de chelem", "chuté"], ["non annoncé", "annoncé"]][made][announced]

    columns = {pick(["Petit", "Petit au bout"]): petit, pick(["Chelem", "Slam"]): slam}
    style = pick(["word", "trumps", "ticks"])
    if style == "ticks":
        for kind in Handful:
            columns[f"{kind.value} poignée"] = lambda deal, kind=kind: kind in deal.tally.handfuls
        return columns
    trumps = french.Rules(players=size).handful_size
    columns[pick(["Poignée", "Handful"])] = lambda deal: "".join(
        kind.value if style == "word" else f"{trumps(kind)} atouts" for kind in deal.tally.handfuls
    )
    return columns


def write_down(rng, deals, names, facts, figures, *, per_player=False):
    """Return rows of cells. *figures*: scores, running, both or none."""
    out = rng.choice(["", "MORT", "DEAD", 0])
    header = ["N°", *facts]
    rows, running = [], dict.fromkeys(names, 0)
    for number, deal in enumerate(deals, 1):
        cells = [number, *(fill(deal) if deal.tally else "" for fill in facts.values())]
        if facts and deal.tally is None:
            cells[1] = "Passe"
        for name, score in deal.scores.items():
            running[name] += score
        if per_player:
            rows += [[*cells, name, deal.scores.get(name, 0)] for name in deal.seats]
            continue
        if figures in ("scores", "both"):
            cells += [deal.scores.get(name, 0 if name in deal.seats else out) for name in names]
        if figures in ("running", "both"):
            cells += [running[n] if n in deal.seats or out == 0 else out for n in names]
        rows.append(cells)
    if per_player:
        header += [rng.choice(["Joueur", "Player"]), "Gain" if "Score" in facts else "Score"]
    else:
        header += names * (figures != "none")
        if figures == "both":
            header += list(map(rng.choice(["{}", "Total {}", "{} (cumul)"]).format, names))
        if figures != "none" and rng.random() < 0.4:
            sums = list(running.values()) * (1 + (figures == "both"))
            rows.append(["Total", *[""] * len(facts), *sums])
    order = list(range(len(header)))
    if figures != "both":
        rng.shuffle(order)
    rows = [[row[column] for column in order] for row in (header, *rows)]
    if rng.random() < 0.3:
        rows = [["Tarot du mardi"], [], *(["", *row] for row in rows)]
    return rows


def save(rng, rows):
    """Return the bytes of a text file, as some program would save it."""
    separator = rng.choice(",;\t|")
    mark = "," if separator == ";" else "."
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=rng.choice(["\n", "\r\n"]))
    for row in rows:
        writer.writerow(f"{c:g}".replace(".", mark) if isinstance(c, float) else c for c in row)
    return text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "cp1252", "utf-16"]))
