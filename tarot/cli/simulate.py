"""Play seeded deals between bots; show one, and sum them all up."""

import argparse
from collections import Counter
from collections.abc import Iterator

from tarot import State, Variant, arena, bots, chance, records, simulation, variants
from tarot._engine import adapter
from tarot._support import files
from tarot.arena.meeting import Player, Table, seed_or_fresh
from tarot.cli import failure, outputs, shared
from tarot.cli.find_bot import CHOICES, add_time_limit, default_bot, seated, source_of
from tarot.errors import InvalidValueError
from tarot.messages import Voice


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "--variant", default="french-4", metavar="NAME", help="the game (default: %(default)s)"
    )
    parser.add_argument(
        "--deals", type=shared.count, default=100, metavar="N", help="default: %(default)s"
    )
    parser.add_argument(
        "--bot", help=f"{CHOICES} (default: heuristic, or random in a game that has none)"
    )
    parser.add_argument("--seed", help="a number or any text (default: a new one, printed)")
    parser.add_argument(
        "--show",
        type=shared.count,
        metavar="N",
        help="the deal to show move by move (default: the first that is played out)",
    )
    parser.add_argument("--save", metavar="FILE", help="write the deal shown as a record")
    outputs.add_force(parser)
    add_time_limit(parser)
    shared.add_rules(parser)
    shared.add_naming(parser)
    shared.add_language(parser)


def run(arguments: argparse.Namespace) -> int:
    """Play the deals, and return 1 if a program fails."""
    rules = shared.house_rules(variants.get(arguments.variant), arguments)
    name = default_bot(rules) if arguments.bot is None else arguments.bot
    with seated([name], rules, arguments.time_limit) as (bot,):
        try:
            _simulate(rules, name, bot, arguments)
        except arena.BotError as error:
            if not isinstance(bot, arena.Program):
                raise
            failure.report(error, arguments.save)
            return 1
    return 0


def _simulate(rules: Variant, name: str, bot: bots.Bot, arguments: argparse.Namespace) -> None:
    say = Voice(arguments.language)
    card_names = shared.card_names(rules, arguments.naming, arguments.language)
    seed = seed_or_fresh(arguments.seed)
    if arguments.show is not None and arguments.show > arguments.deals:
        raise InvalidValueError(f"there is no deal {arguments.show} in {arguments.deals} deals")
    outputs.check({"--save": arguments.save}, source_of(name, bot), force=arguments.force)

    totals = [0] * rules.players
    results: Counter[str] = Counter()
    shown = False
    for number, state in enumerate(_play(rules, Player(name, bot), arguments.deals, seed), 1):
        totals = [a + b for a, b in zip(totals, state.scores or (), strict=True)]
        ending = adapter.result(state)
        results[say.again(ending) if ending else say("void" if state.void else "played")] += 1
        first_played = not shown and (not state.void or number == arguments.deals)
        if number == arguments.show or (arguments.show is None and first_played):
            print(
                say(
                    "Deal {number} (seed {seed})",
                    number=number,
                    seed=files.shown(chance.derive(seed, number)),
                )
            )
            shared.print_deal(state, card_names, arguments.language)
            print()
            shown = True
            if arguments.save is not None:
                records.write(arguments.save, state)

    deals = say.counted("{count:,} deal", "{count:,} deals", arguments.deals)
    template = "{deals} of {game} with {bot} in every seat, seed {seed}"
    print(files.shown(say(template, deals=deals, game=rules.name, bot=name, seed=seed)))
    width = max(map(len, results))
    for result, times in results.most_common():
        print(f"  {result:{width}}", say.number(f" {times:7,}  {times / arguments.deals:6.1%}"))
    if name == "random":
        print(say("Random players play badly: this shows the rules at work, not good play."))
    gains = shared.by_seat((say.number(f"{total:+,}") for total in totals), arguments.language)
    print(say("Totals: {gains}", gains=gains))


def _play(rules: Variant, player: Player, deals: int, seed: str) -> Iterator[State]:
    if player.title == "random":  # It needs no views, and is much faster without them.
        return simulation.random_deals(rules, deals, seed)
    players = [player] * rules.players
    return (Table(rules, seed, number).play(players) for number in range(1, deals + 1))
