"""What the referees share: cards, tricks, taking turns, and steering a deal to a rare rule."""

from collections import namedtuple
from types import SimpleNamespace


def cards(text):
    """Read a list of cards, in which T2-4 stands for T2 T3 T4."""
    found = []
    for word in text.split():
        if "-" in word:
            low, high = word[1:].split("-")
            found += [f"{word[0]}{number}" for number in range(int(low), int(high) + 1)]
        else:
            found.append(word)
    return found


def pack(pips):
    return cards("EX T1-21") + cards(pips) + [suit + rank for suit in "SHDC" for rank in "JNQK"]


KINGS = {"SK", "HK", "DK", "CK"}


def suit(card):
    return "T" if card == "EX" else card[0]


def of_suit(hand, wanted):
    return {card for card in hand if suit(card) == wanted}


def natural_rank(card):
    return {"J": 11, "N": 12, "Q": 13, "K": 14, "X": 22}.get(card[1]) or int(card[1:])


def rank(card):
    """The usual order, in which red pips run backwards."""
    number = natural_rank(card)
    return 11 - number if card[0] in "HD" and number <= 10 else number


def value(card, fives=("EX", "T21", "T1")):
    return 5 if card in fives else {"K": 5, "Q": 4, "N": 3, "J": 2}.get(card[1], 1)


def follow(hand, played):
    """Follow suit, else play a trump, else play anything."""
    if not played:
        return set(hand)
    return of_suit(hand, suit(played[0])) or of_suit(hand, "T") or set(hand)


def follow_or_excuse(hand, played):
    """The Fool may replace any card. When it is led, the next card sets the suit."""
    return follow(hand - {"EX"}, [card for card in played if card != "EX"]) | (hand & {"EX"})


def best(played, rank=rank):
    """The card that wins a trick. Of two equals it is the later."""
    led = suit(played[0])
    return max(reversed(played), key=lambda c: (suit(c) == "T", suit(c) == led, rank(c)))


def last_resort(first, others):
    """Allow the others only once none of the first is left."""
    return first or others


def outcomes(*names):
    return {f"{name} {outcome}" for name in names for outcome in ("made", "failed")}


class Table:
    """A game's `run` is a generator: it yields (seat, legal moves) and is sent the move."""

    def __init__(self, hands, stock, dealer, **options):
        self.hands = [set(hand) for hand in hands]
        self.stock = list(stock)
        self.dealer = dealer
        self.options = SimpleNamespace(**options)
        self.players = len(hands)
        self.seats = self.after(dealer)  # From forehand round to the dealer.
        self.forehand = self.seats[0]
        self.piles = [[] for _ in hands]
        self.tricks = [0] * self.players
        self.events = set()
        self.scores = None
        self.steps = self.run()
        self.advance(None)

    def play(self, text):
        if text not in self.legal:
            raise ValueError(f"{text!r} is not one of {sorted(self.legal)}")
        self.advance(text)

    def advance(self, text):
        try:
            self.turn, legal = self.steps.send(text)
            self.legal = set(legal)
        except StopIteration as end:
            self.turn, self.legal, self.scores = None, set(), tuple(end.value)

    def note(self, event, happened=True):
        if happened:
            self.events.add(event)

    def note_outcome(self, name, made):
        self.note(f"{name} {'made' if made else 'failed'}")

    def after(self, seat):
        """Every seat in playing order, ending with this one."""
        return [(seat + step) % self.players for step in range(1, self.players + 1)]

    def starting_at(self, seat):
        return self.after(seat - 1)

    def name_card(self, seat, verb, allowed):
        move = yield seat, {f"{verb} {card}" for card in allowed}
        return move.split()[1]

    def discard(self, seat, allowed):
        card = yield from self.name_card(seat, "discard", allowed)
        self.hands[seat].remove(card)
        self.piles[seat].append(card)
        return card

    def trick(self, leader):
        """Play one trick, and return who played each card, in order."""
        trick = {}
        for seat in self.starting_at(leader):
            card = yield seat, self.playable(seat, list(trick))
            self.hands[seat].remove(card)
            trick[card] = seat
        return trick

    def take(self, seat, trick):
        self.piles[seat] += trick
        self.tricks[seat] += 1
        return seat

    def take_with_excuse(self, trick, rank=rank):
        """The Fool stays with its owner, and the best of the other cards takes the rest."""
        if "EX" in trick:
            owner, led = trick["EX"], next(iter(trick)) == "EX"
            self.piles[owner].append("EX")
            if self.hands[owner]:
                self.note("fool led", led)
            else:
                self.note("fool led to the last trick" if led else "fool in the last trick")
        rest = [card for card in trick if card != "EX"]
        return self.take(trick[best(rest, rank)], rest)

    def against(self, side, amount):
        """Scores when each other seat pays the amount, and the side shares it equally."""
        share = amount * (self.players - len(side)) // len(side)
        return [share if seat in side else -amount for seat in range(self.players)]

    def payments(self, payers, amount):
        """Scores when each payer pays amount(payer, payee) to every seat that is not a payer."""
        scores = [0] * self.players
        for payer in payers:
            for payee in self.seats:
                if payee not in payers:
                    scores[payer] -= amount(payer, payee)
                    scores[payee] += amount(payer, payee)
        return scores


def with_most(points):
    return [seat for seat, own in enumerate(points) if own == max(points)]


# A recipe for a deal. `hands`, `says` and `plays` go round the table from one seat, the hero.
# The last entry of `says` and of `plays` holds for the remaining seats too.
PLAN = {
    "goal": None,  # An event to deal again for, up to TRIES times.
    "hero": None,  # His place after the dealer: 0 deals, 1 is forehand, None is anywhere.
    "hands": (),  # Cards to put in each hand, as far as they fit. The rest are shuffled.
    "stock": "",  # Cards to put on top of the stock.
    "says": ("",),  # Moves to make whenever they are legal, with commas between.
    "plays": "r",  # Whether each seat plays high, low or at random.
    "avoids": "",  # Cards and words that nobody chooses while there is another move.
    "passing": 1,  # The chance of passing where nothing in `says` is legal.
    "options": {},
    "players": None,
}
Plan = namedtuple("Plan", PLAN, defaults=PLAN.values())
TRIES = 60


def some_options(rng, plan, **alternatives):
    chosen = {name: rng.choice(values) for name, values in alternatives.items()}
    return {name: chosen[name] for name in chosen if rng.random() < 0.3} | plan.options


def stacked(rng, plan, deck, players, size, hero):
    hands = [[] for _ in range(players)]
    for place, text in enumerate(plan.hands):
        hands[(hero + place) % players] = cards(text)[:size]
    stock = cards(plan.stock)[: len(deck) - players * size]
    placed = set(stock).union(*hands)
    rest = [card for card in deck if card not in placed]
    rng.shuffle(rest)
    for hand in hands:
        hand += [rest.pop() for _ in range(size - len(hand))]
    return hands, stock + rest


def choose(rng, plan, place, legal):
    for move in plan.says[min(place, len(plan.says) - 1)].split(", "):
        if move in legal:
            return move
    moves = sorted(legal)
    if plan.avoids:
        moves = [move for move in moves if move.split()[-1] not in plan.avoids.split()] or moves
    if "pass" in moves and rng.random() < plan.passing:
        return "pass"
    style = plan.plays[min(place, len(plan.plays) - 1)]
    if style != "r" and moves[0].isupper():
        return (max if style == "h" else min)(moves, key=lambda c: (suit(c) == "T", rank(c)))
    return rng.choice(moves)


def steer(rng, plan, referee_class, options, deck, players, size):
    for _ in range(TRIES):
        dealer = rng.randrange(players)
        hero = rng.randrange(players) if plan.hero is None else (dealer + plan.hero) % players
        hands, stock = stacked(rng, plan, deck, players, size, hero)
        referee = referee_class(hands, stock, dealer, **options)
        moves = []
        while referee.turn is not None:
            moves.append(choose(rng, plan, (referee.turn - hero) % players, referee.legal))
            referee.play(moves[-1])
        if plan.goal is None or plan.goal in referee.events:
            break
    return hands, stock, dealer, options, moves
