"""A second French Tarot referee, kept slow and plain so that it can be read against the rules.

It shares no code with the library. Cards are codes ("EX", "T5", "HK"), moves are move text and
points are floats, which hold halves exactly. Page numbers are those of the federation's
*Règlement officiel* of 1 July 2012.
"""

import math

SUITS = ["S", "H", "D", "C"]
RANKS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "N", "Q", "K"]
TRUMPS = [f"T{number}" for number in range(1, 22)]
SUIT_CARDS = [suit + rank for suit in SUITS for rank in RANKS]
PACK = ["EX", *TRUMPS, *SUIT_CARDS]
OUDLERS = ["EX", "T1", "T21"]
COURT_POINTS = {"K": 4.5, "Q": 3.5, "N": 2.5, "J": 1.5}

HAND_SIZE = {3: 24, 4: 18, 5: 15}
DOG_SIZE = {3: 6, 4: 6, 5: 3}
HANDFULS = ["simple", "double", "triple"]
HANDFUL_SIZES = {3: [13, 15, 18], 4: [10, 13, 15], 5: [8, 10, 13]}
TARGETS = [56, 51, 41, 36]
CONTRACTS = ["petite", "pousse", "garde", "garde-sans", "garde-contre"]
TAKES_THE_DOG = ["petite", "pousse", "garde"]
MULTIPLIERS = {"petite": 1, "garde": 2, "garde-sans": 4, "garde-contre": 6}
MULTIPLIERS_WITH_POUSSE = dict(zip(CONTRACTS, [1, 2, 4, 8, 12], strict=True))

DEFAULTS = {
    "players": 4,
    "contracts": ["petite", "garde", "garde-sans", "garde-contre"],
    "multipliers": None,
    "bases": None,
    "petit_au_bout": "multiplied",
    "handfuls": "shown",
    "handful_sizes": None,
    "handful_values": [20, 30, 40],
    "slams": "scored",
    "misere": "none",
    "misere_value": 10,
    "rounding": "none",
    "split": "two-to-one",
    "petit_sec": "void",
    "trump_discard": "forced",
    "call": "king-first",
    "call_time": "before-dog",
    "lead_ban": "called-suit",
    "first_lead": "after-dealer",
    "last_excuse": "changes-sides",
}


def suit(card):
    """Return "T" for a trump, a suit's letter for a suit card, and None for the Excuse."""
    return None if card == "EX" else card[0]


def height(card):
    return int(card[1:]) if suit(card) == "T" else RANKS.index(card[1:])


def of_suit(cards, wanted):
    return [card for card in cards if suit(card) == wanted]


def is_court(card):
    return suit(card) in SUITS and card[1:] in COURT_POINTS


def is_king(card):
    return card[1:] == "K"


def worth(cards):
    """Count card points (page 3)."""
    return sum(4.5 if card in OUDLERS else COURT_POINTS.get(card[1:], 0.5) for card in cards)


def is_petit_sec(hand):
    """Tell whether the Petit has no other trump and no Excuse beside it (page 5)."""
    return of_suit(hand, "T") == ["T1"] and "EX" not in hand


def suit_led(trick):
    return next((suit(card) for card in trick if card != "EX"), None)


def playable(hand, trick):
    """Follow suit, else overtrump, else trump, else anything; or the Excuse (pages 7 and 8)."""
    led = suit_led(trick)
    if led is None:
        return list(hand)
    excuse = [card for card in hand if card == "EX"]
    if led != "T" and of_suit(hand, led):
        return of_suit(hand, led) + excuse
    trumps = of_suit(hand, "T")
    if not trumps:
        return list(hand)
    to_beat = max(map(height, of_suit(trick, "T")), default=0)
    higher = [card for card in trumps if height(card) > to_beat]
    return (higher or trumps) + excuse


def best_card(trick):
    return max(of_suit(trick, "T") or of_suit(trick, suit_led(trick)), key=height)


def rounded(number, way, step):
    """Round to a multiple of *step*, with ties and "up" going away from zero."""
    steps, rest = divmod(abs(number), step)
    if rest and (way == "up" or 2 * rest >= step):
        steps += 1
    return steps * step if number >= 0 else -steps * step


class Referee:
    """One deal, changed in place by `play`."""

    def __init__(self, hands, dog, dealer, options=None):
        self.options = DEFAULTS | (options or {})
        self.players = self.options["players"]
        assert self.options.keys() == DEFAULTS.keys()
        assert sorted([card for hand in hands for card in hand] + list(dog)) == sorted(PACK)
        assert [len(hand) for hand in hands] == [HAND_SIZE[self.players]] * self.players

        self.dealt = [list(hand) for hand in hands]
        self.hands = [list(hand) for hand in hands]
        self.dog = list(dog)
        self.dealer = dealer
        self.history = []  # (seat, move)
        self.taker = self.contract = self.called = self.partner = None
        self.discard = []
        self.slam_announced = False
        self.handfuls = {}  # seat: size by name
        self.shown = {}  # seat: cards
        self.miseres = []  # (seat, kind)
        self.trick = []  # (seat, card)
        self.tricks = []
        self.winners = []

        self.void = False
        self.phase, self.turn = "bid", self.after(dealer)
        if self.options["petit_sec"] == "void" and any(map(is_petit_sec, hands)):
            self.end(void=True)

    def after(self, seat):
        return (seat + 1) % self.players

    def side(self, seat):
        return "attack" if seat in (self.taker, self.partner) else "defence"

    def end(self, *, void):
        self.phase, self.turn, self.void = "over", None, void

    # What may be done

    def legal_moves(self):
        if self.phase == "bid":
            return {"pass", *self.higher_bids()}
        if self.phase == "call":
            return {f"call {card}" for card in self.callable_cards()}
        if self.phase == "discard":
            return {f"discard {card}" for card in self.discardable()}
        if self.phase == "slam":
            return {"slam", "no-slam"}
        if self.phase == "show":
            return {f"show {card}" for card in self.showable()}
        if self.phase == "play":
            return {*self.cards_to_play(), *self.declarations()}
        return set()

    def higher_bids(self):
        contracts = self.options["contracts"]
        return contracts[contracts.index(self.contract) + 1 :] if self.contract else contracts

    def callable_cards(self):
        """A king, or the next rank down for a taker who holds all four (page 12)."""
        if self.options["call"] == "any-card":
            return SUIT_CARDS
        cards = []
        for rank in ["K", "Q", "N", "J"]:
            four = [letter + rank for letter in SUITS]
            cards += four
            holds_them_all = all(card in self.hands[self.taker] for card in four)
            if self.options["call"] == "king-only" or not holds_them_all:
                break
        return cards

    def discardable(self):
        """No king and no oudler; trumps only to make up the number (page 6)."""
        hand = self.hands[self.taker]
        plain = [card for card in hand if suit(card) in SUITS and not is_king(card)]
        trumps = [card for card in of_suit(hand, "T") if card not in OUDLERS]
        still_to_go = len(self.dog) - len(self.discard)
        if self.options["trump_discard"] == "free" or len(plain) < still_to_go:
            return plain + trumps
        return plain

    def forced_trumps(self):
        return of_suit(self.discard, "T") if self.options["trump_discard"] == "forced" else []

    def handful_size(self, name):
        sizes = self.options["handful_sizes"] or HANDFUL_SIZES[self.players]
        return sizes[HANDFULS.index(name)]

    def handful_parts(self, name):
        """Return the cards this handful must contain, and those it may be filled from (page 7)."""
        hand, size = self.hands[self.turn], self.handful_size(name)
        trumps = of_suit(hand, "T")
        if len(trumps) >= size:
            return [], trumps
        everything = trumps + [card for card in hand if card == "EX"]
        if len(everything) < size and self.turn == self.taker:
            return everything, self.forced_trumps()
        return everything, []

    def showable(self):
        name, shown = self.handfuls[self.turn], self.shown[self.turn]
        needed, optional = self.handful_parts(name)
        room = self.handful_size(name) - len(needed) - sum(card in optional for card in shown)
        return [card for card in needed + (optional if room else []) if card not in shown]

    def declarations(self):
        if self.tricks:
            return []
        moves, hand = [], self.hands[self.turn]
        if self.options["handfuls"] == "shown" and self.turn not in self.handfuls:
            for name in HANDFULS:
                needed, optional = self.handful_parts(name)
                if len(needed + optional) >= self.handful_size(name):
                    moves.append(f"handful {name}")
        if self.options["misere"] != "none":
            lacks = {
                "trumps": not of_suit(hand, "T") and "EX" not in hand,
                "courts": not any(map(is_court, hand)),
            }
            for kind, lacking in lacks.items():
                if lacking and (self.turn, kind) not in self.miseres:
                    moves.append(f"misere {kind}")
        return moves

    def cards_to_play(self):
        cards = playable(self.hands[self.turn], [card for _, card in self.trick])
        opening_lead = not self.tricks and not self.trick
        if opening_lead and self.called and self.options["lead_ban"] == "called-suit":
            return [c for c in cards if c == self.called or suit(c) != suit(self.called)]
        return cards

    # What follows from doing it

    def play(self, move):
        assert move in self.legal_moves(), f"{move} is not among {sorted(self.legal_moves())}"
        seat = self.turn
        self.history.append((seat, move))
        verb, _, what = move.partition(" ")
        if self.phase == "bid":
            self.bid(move)
        elif verb == "call":
            self.called = what
            for other, hand in enumerate(self.dealt):
                if what in hand and other != self.taker:
                    self.partner = other
            self.next_step()
        elif verb == "discard":
            self.hands[seat].remove(what)
            self.discard.append(what)
            if len(self.discard) == len(self.dog):
                self.next_step()
        elif self.phase == "slam":
            self.slam_announced = move == "slam"
            self.next_step()
        elif verb == "handful":
            self.handfuls[seat], self.shown[seat] = what, []
            self.phase = "show"
        elif verb == "show":
            self.shown[seat].append(what)
            if len(self.shown[seat]) == self.handful_size(self.handfuls[seat]):
                self.phase = "play"
        elif verb == "misere":
            self.miseres.append((seat, what))
        else:
            self.play_card(move)

    def bid(self, move):
        """Each seat speaks once, the dealer last (page 5)."""
        if move != "pass":
            self.taker, self.contract = self.turn, move
        if self.turn != self.dealer:
            self.turn = self.after(self.turn)
        elif self.taker is None:
            self.end(void=True)
        else:
            call = ["call"] if self.players == 5 else []
            if self.contract not in TAKES_THE_DOG:
                self.steps = call
            elif self.options["call_time"] == "before-dog":
                self.steps = [*call, "dog", "discard"]
            else:
                self.steps = ["dog", *call, "discard"]
            if self.options["slams"] == "scored":
                self.steps.append("slam")
            self.steps.append("play")
            self.next_step()

    def next_step(self):
        self.phase, self.turn = self.steps.pop(0), self.taker
        if self.phase == "dog":
            self.hands[self.taker] += self.dog
            self.next_step()
        elif self.phase == "play":
            taker_leads = self.slam_announced or self.options["first_lead"] == "taker"
            self.turn = self.taker if taker_leads else self.after(self.dealer)

    def play_card(self, card):
        self.hands[self.turn].remove(card)
        self.trick.append((self.turn, card))
        if len(self.trick) < self.players:
            self.turn = self.after(self.turn)
            return
        cards = [card for _, card in self.trick]
        last = not any(self.hands)
        winning = "EX" if last and self.excuse_wins() else best_card(cards)
        self.turn = self.trick[cards.index(winning)][0]
        self.winners.append(self.turn)
        self.tricks.append(self.trick)
        self.trick = []
        if last:
            self.end(void=False)

    def excuse_wins(self):
        """Led to the last trick by a side that has lost none, the Excuse takes it (page 6)."""
        leader, card = self.trick[0]
        if card != "EX" or self.options["last_excuse"] == "never-lost":
            return False
        return all(self.side(winner) == self.side(leader) for winner in self.winners)

    # The count, once the last card has been played

    @property
    def slam(self):
        sides = {self.side(winner) for winner in self.winners}
        return sides.pop() if len(sides) == 1 else None

    def excuse_keeper(self, owner, number):
        """Return the side that ends up with an Excuse played to this trick (pages 4 and 8)."""
        own, rule = self.side(owner), self.options["last_excuse"]
        if number < len(self.tricks) - 1 or rule == "never-lost":
            return own
        if rule == "to-winner":
            return self.side(self.winners[number])
        if self.slam == own:
            return own
        return "defence" if own == "attack" else "attack"

    def count(self, side):
        """Return the card points and the number of oudlers of *side*."""
        pile, change = [], 0
        if self.contract in TAKES_THE_DOG:
            pile += self.discard if side == "attack" else []
        elif side == ("attack" if self.contract == "garde-sans" else "defence"):
            pile += self.dog
        for number, trick in enumerate(self.tricks):
            winning_side = self.side(self.winners[number])
            for seat, card in trick:
                keeper = self.excuse_keeper(seat, number) if card == "EX" else winning_side
                if keeper == side:
                    pile.append(card)
                if keeper != winning_side:  # The keeper pays a low card for it.
                    change += -0.5 if keeper == side else 0.5
        return worth(pile) + change, sum(card in OUDLERS for card in pile)

    @property
    def points(self):
        return self.count("attack")[0]

    @property
    def oudlers(self):
        return self.count("attack")[1]

    @property
    def won_by_the_excuse(self):
        return (self.winners[-1], "EX") in self.tricks[-1]

    @property
    def petit_au_bout(self):
        """The Petit in the last trick, or in the one before a winning Excuse (pages 6 and 7)."""
        for number in [-1, -2] if self.won_by_the_excuse else [-1]:
            if any(card == "T1" for _, card in self.tricks[number]):
                return self.side(self.winners[number])
        return None

    @property
    def made(self):
        return self.points >= TARGETS[self.oudlers]

    @property
    def value(self):
        """What each defender pays (pages 8 and 9; an odd half point, pages 11 and 12)."""
        options = self.options
        index = options["contracts"].index(self.contract)
        usual = MULTIPLIERS_WITH_POUSSE if "pousse" in options["contracts"] else MULTIPLIERS
        times = options["multipliers"][index] if options["multipliers"] else usual[self.contract]
        base = options["bases"][index] if options["bases"] else 25 * times
        result = 1 if self.made else -1
        sign = {"attack": 1, "defence": -1, None: 0}

        margin = self.round_off("margin", math.ceil(abs(self.points - TARGETS[self.oudlers])))
        value = result * (base + margin * times)

        petit = 10 * times if options["petit_au_bout"] == "multiplied" else 10
        value += sign[self.petit_au_bout] * petit

        for name in self.handfuls.values():
            value += result * options["handful_values"][HANDFULS.index(name)]

        if options["slams"] == "scored":
            if self.slam == "attack":
                value += 400 if self.slam_announced else 200
            elif self.slam_announced:
                value -= 200
            if self.slam == "defence":
                value -= 200

        for seat, _ in self.miseres:
            if options["misere"] == "to-side":
                value += sign[self.side(seat)] * options["misere_value"]
            elif options["misere"] == "to-side-multiplied":
                value += sign[self.side(seat)] * options["misere_value"] * times
            elif options["misere"] == "to-winners":
                value += result * options["misere_value"]

        return self.round_off("value", value)

    def round_off(self, what, number):
        if not self.options["rounding"].startswith(what):
            return number
        _, way, step = self.options["rounding"].split("-")
        return rounded(number, way, int(step))

    @property
    def scores(self):
        if self.turn is not None:
            return None
        if self.void:
            return (0,) * self.players
        value = self.value
        scores = [-value if self.side(seat) == "defence" else 0 for seat in range(self.players)]
        if self.partner is not None:
            equal = self.options["split"] == "equal"
            scores[self.partner] = math.trunc(1.5 * value) if equal else value
        scores[self.taker] = -sum(scores)
        if self.options["misere"] == "each-pays":
            for declarer, _ in self.miseres:
                for seat in range(self.players):
                    scores[seat] -= self.options["misere_value"]
                    scores[declarer] += self.options["misere_value"]
        return tuple(scores)
