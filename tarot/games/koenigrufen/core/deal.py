"""A deal of Königrufen: its stages in their order, its count, and the sides. Compiled."""

from typing import Final, TypeAlias, cast, final

from tarot.cards import Card
from tarot.cards.core import CardSet
from tarot.games.koenigrufen import options
from tarot.games.koenigrufen.core.policy import GAME, PLANS, VALAT, Duties, Plan, due_trick
from tarot.games.koenigrufen.core.scoring import Count
from tarot.games.koenigrufen.options import HALF, PLAYERS, Bid, Bonus, Contract, Options, Redouble
from tarot.messages import Refusal
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.core import cards, partners, table
from tarot.tricks.core.cards import KINGS, NOTHING, count_among, has_any, just
from tarot.tricks.core.masks import NOBODY, all_but, alone, first, masks_of
from tarot.tricks.core.partners import Partnership
from tarot.tricks.core.public import Sight
from tarot.tricks.core.round import Pledged, pledge_of
from tarot.tricks.core.stages import Bidding, Calling, Discarding, time_to
from tarot.tricks.core.table import Game, Stage
from tarot.tricks.core.talk import Announcing, Talk, Topic, Word
from tarot.tricks.types import Call, Pass, Phase, Side

NEVER_DISCARDED: Final = KINGS | cards.TRULL

_BIRDS: Final = options.BIRDS
_BIRD_OF: Final[dict[object, Card]] = dict(options.BIRD_OF.items())
_WORTH: Final = options.PACK._worth
_TRISCHAKEN: Final = Contract.TRISCHAKEN
_SOLODREIER: Final = Contract.SOLODREIER
_HOLD: Final = options.Forehand.HOLD
_FOURTH_KING: Final = options.FourthKing.FOURTH_KING
_FIRST_HALF: Final = options.Talon.FIRST_HALF
_GIVE_UP: Final = options.Talon.GIVE_UP
_TRULL_BONUS: Final = Bonus.TRULL
_KINGS_BONUS: Final = Bonus.KINGS


@final
class Setup(Talk[Options, Contract, options.Carry | None]):
    """The public facts of a deal. A king that is called as "the fourth" is not named here."""

    fourth_king: bool = False

    def copy(self) -> "Setup":
        new = Setup()
        new.fourth_king = self.fourth_king
        self.copy_talk(new)
        return new


Table: TypeAlias = table.Table[Setup]
Mover: TypeAlias = table.Mover[Setup]


def _plan(setup: Setup) -> Plan:
    return PLANS[setup.played_for()]


def called_king(table: Table) -> Card | None:
    """Return the called king, which may be a secret."""
    if not table.setup.fourth_king:
        return table.setup.called
    return cards.card_of(first(masks_of(KINGS - table.dealt_to(table.setup.declarer()))))


def partner(table: Table) -> int | None:
    """Return the seat that was dealt the called king."""
    king = called_king(table)
    return None if king is None else partners.partner_of(table.setup.declarer(), table.holder(king))


# The announcements. They come after the discard, but a Solodreier has some in the auction.

KING_ULTIMO: Final = Bonus.KING_ULTIMO
TOPICS: Final = [Topic(bonus, tuple(options.Kontra), options.BIRD_OF.get(bonus)) for bonus in Bonus]
REDOUBLES: Final = tuple([Redouble(seat) for seat in range(PLAYERS)])

_ANNOUNCE: Final[type[Announce]] = Announce
_REDOUBLE: Final[type[Redouble]] = Redouble
_VALAT_OR_DOUBLE: Final = Refusal(
    "valat-or-double", "in a colour game a defender may double or announce Valat, but not both"
)
_MUST_ANNOUNCE_BIRD: Final = Refusal(
    "must-announce-bird", "a Besserrufer must announce a bird that he was dealt"
)


def announced_cards(bonuses: list[object], called: Card | None) -> CardSet:
    """Return the birds and the king that these *bonuses* name."""
    announced = NOTHING
    for bonus in bonuses:
        announced |= just(called if bonus is KING_ULTIMO else _BIRD_OF.get(bonus))
    return announced


class Announcements(Announcing[Setup]):
    """The round of announcements in the contract of *plan*."""

    def __init__(self, plan: Plan) -> None:
        offered = [topic for topic in TOPICS if topic.bonus in plan.bonuses]
        super().__init__(TOPICS, offered, (Pass, Announce, Double, Redouble))
        self.plan: Final = plan

    def open(self, table: Table, partnership: Partnership) -> None:
        """Give the taker his first turn."""
        # In a negative game each defender doubles separately, so each seat has a pledge.
        games = [self.game] * (PLAYERS if self.plan.negative else 1)
        table.setup.open_round(partnership, games)
        table.ask(self, partnership.taker)

    def has_called_card(self, mover: Mover, hand: CardSet) -> bool:
        """Say whether the seat on turn has the called king, named or not."""
        if not mover.setup.fourth_king:
            return super().has_called_card(mover, hand)
        return count_among(hand, KINGS) == 4 if _is_taker(mover) else has_any(hand, KINGS)

    def against_passing(self, mover: Mover) -> Refusal | None:
        """Return the rule that makes a Besserrufer announce a bird, until he has."""
        round = mover.setup.so_far()
        if not self.plan.owes_bird or round.turns:
            return None
        birds = announced_cards([pledge.bonus for pledge in round.pledges], None)
        return None if has_any(mover.dealt_hand, birds) else _MUST_ANNOUNCE_BIRD

    def against_announcing(self, mover: Mover, hand: CardSet, topic: Topic) -> Refusal | None:
        """Return the rule against announcing a bonus of this contract."""
        if (refusal := super().against_announcing(mover, hand, topic)) is not None:
            return refusal
        if topic.bonus is KING_ULTIMO and not self.has_called_card(mover, hand):
            return topic.not_the_holder
        if topic.bonus is VALAT and self.plan.colour and not _is_taker(mover):
            for pledge in mover.setup.so_far().pledges:
                if mover.seat in pledge.doubled_by:
                    return _VALAT_OR_DOUBLE
        return None

    def against_doubling(self, mover: Mover, hand: CardSet, pledge: Pledged) -> Refusal | None:
        refusal = super().against_doubling(mover, hand, pledge)
        if refusal is None and self.plan.colour and not _is_taker(mover):
            valat = pledge_of(mover.setup.so_far().pledges, VALAT)
            if valat is not None and valat.seat == mover.seat:
                return _VALAT_OR_DOUBLE
        return refusal

    def index_of(self, setup: Setup, move: Double) -> int:
        if self.plan.negative and move.bonus is GAME:
            return _game_against(setup.so_far().turn, setup)
        return super().index_of(setup, move)

    def add_doubles(self, mover: Mover, hand: CardSet, moves: list[object]) -> None:
        """Add the legal doubles. In a negative game, each defender doubles for himself."""
        pledges = mover.setup.so_far().pledges
        if not self.plan.negative:
            super().add_doubles(mover, hand, moves)
        elif _is_taker(mover):
            for defender in range(PLAYERS):
                pledge = pledges[_game_against(defender, mover.setup)]
                if pledge.doubles == 1 and self.may_double(mover, hand, self.game, pledge):
                    moves.append(REDOUBLES[defender])
        else:
            pledge = pledges[_game_against(mover.seat, mover.setup)]
            if self.may_double(mover, hand, self.game, pledge):
                moves.append(self.game.doubles[pledge.doubles])

    def objection(self, mover: Mover, move: Word | Redouble) -> Refusal | None:
        names_seats = self.plan.negative and _is_taker(mover)
        if isinstance(move, Redouble):
            if not names_seats:
                sentence = "only the taker of a Piccolo or a Bettel answers one defender"
                return Refusal("wrong-double", sentence)
            index = _game_against(move.seat, mover.setup)
            return self.against_word(mover, self.game, options.Kontra.REKONTRA, index)
        if names_seats and isinstance(move, Double) and move.word is options.Kontra.REKONTRA:
            sentence = "each defender doubles for himself: say whose Kontra you answer"
            return Refusal("wrong-double", sentence)
        if isinstance(move, Announce) and move.bonus not in self.plan.bonuses:
            sentence = "{bonus} is not a bonus in {contract}"
            return Refusal("no-such-bonus", sentence, bonus=move.bonus, contract=self.plan.contract)
        return super().objection(mover, move)

    def apply(self, table: Table, seat: int, move: Word | Redouble) -> None:
        if type(move) is _REDOUBLE:
            self.double(table.setup, seat, _game_against(move.seat, table.setup))
            return
        super().apply(table, seat, cast("Word", move))
        if type(move) is _ANNOUNCE and move.bonus is KING_ULTIMO:
            table.setup.partnership = table.setup.known().revealed(seat)  # He must hold the king.


def _is_taker(mover: Mover) -> bool:
    # The bidder of a Solodreier may announce before the auction has made him the taker.
    return mover.seat == mover.setup.known().taker


def _game_against(defender: int, setup: Setup) -> int:
    """Return the index of the pledge of a negative game against *defender*."""
    return (defender - setup.declarer() - 1) % PLAYERS


# The auction.


@final
class _Bidding(Bidding[Setup, Bid]):
    def __init__(self, auction: options.Auction) -> None:
        super().__init__(auction, options.BIDS, time_to("it is time to bid"))
        self._highest: Final = auction.highest
        self._holder: Final = auction.holder
        self._forehand_may_hold: Final = options.FOREHAND not in auction.passed | {auction.turn}
        self._with_bid: _AnnouncingWithBid | None = None

    def kind_of(self, hand: CardSet) -> int:
        return 2 * int(count_among(hand, KINGS) == 4) + int(has_any(hand, _BIRDS))

    def apply(self, table: Table, seat: int, move: Bid) -> None:
        # If forehand cannot hold, the others can only pass, and the bidder announces after that.
        if move is _SOLODREIER and self._forehand_may_hold and table.setup.rules.solodreier_at_once:
            self._with_bid = self._with_bid or _AnnouncingWithBid(self)
            self._with_bid.open(table, Partnership(seat))
            return
        if move is _HOLD:  # What was announced with the bid lapses.
            table.setup.round = table.setup.partnership = None
        self.go_on(table, seat, move)

    def go_on(self, table: Table, seat: int, move: Bid) -> None:
        """Continue the auction after the bid of *seat*."""
        super().apply(table, seat, move)

    def close(self, table: Table, seat: int) -> None:
        setup = table.setup
        taker = setup.taker = setup.after(setup.forehand, self._holder)
        setup.contract = self._highest
        if setup.round is not None:  # The taker has announced with his bid.
            table.ask(_ANNOUNCING[_SOLODREIER], setup.round.turn)
        elif setup.contract is _TRISCHAKEN:
            _open_play(table, _plan(setup))
        elif _plan(setup).calls:
            table.ask(_CALLING, taker)
        else:
            _to_talon(table, Partnership(taker))


@final
class _AnnouncingWithBid(Announcements):
    """The bidder of a Solodreier announces at once. The auction then goes on from *bidding*."""

    def __init__(self, bidding: _Bidding) -> None:
        super().__init__(PLANS[_SOLODREIER])
        self._bidding: Final = bidding

    def after_turn(self, table: Table, seat: int) -> None:
        self._bidding.go_on(table, seat, _SOLODREIER)


# The call.

_NOT_KINGS: Final = cards.ALL_CARDS - KINGS
_MUST_CALL_KING: Final = Refusal("must-call-king", "only a king can be called")
_OWN_KING: Final = Refusal("own-king", "you may not call a king that you hold")
_NEEDS_THREE_KINGS: Final = Refusal(
    "needs-three-kings", "only a hand with three kings may call the fourth"
)


def bar_calls(choice: cards.Choice, hand: CardSet) -> None:
    """Bar what *hand* may not call."""
    choice.bar(_NOT_KINGS, _MUST_CALL_KING)
    choice.bar(hand, _OWN_KING)


@final
class _Calling(Calling[Setup]):
    def bar(self, mover: Mover, choice: cards.Choice) -> None:
        bar_calls(choice, mover.hand)

    def objection(self, mover: Mover, move: Call | options.FourthKing) -> Refusal | None:
        if move is not _FOURTH_KING:
            return super().objection(mover, move)
        return None if count_among(mover.hand, KINGS) == 3 else _NEEDS_THREE_KINGS

    def legal(self, mover: Mover) -> tuple[object, ...]:
        calls = super().legal(mover)
        return (*calls, _FOURTH_KING) if self.objection(mover, _FOURTH_KING) is None else calls

    def apply(self, table: Table, seat: int, move: Call | options.FourthKing) -> None:
        if move is _FOURTH_KING:
            table.setup.fourth_king = True
        else:
            table.setup.called = move.card
        suspects: list[int | None] = [other for other in range(PLAYERS) if other != seat]
        if _plan(table.setup).solo:
            suspects.append(None)
        elif partner(table) is None:  # The talon is turned next, so this is no secret.
            suspects = [None]
        _to_talon(table, Partnership(seat, tuple(suspects)))


# The talon and the discard.

_CANNOT_GIVE_UP: Final = Refusal(
    "cannot-give-up", "you may give up only if the called king is in the talon"
)
_TIME_TO_CHOOSE: Final = time_to("it is time to choose from the talon")


def _to_talon(table: Table, partnership: Partnership) -> None:
    plan, table.setup.partnership = _plan(table.setup), partnership
    if plan.draws == HALF:
        table.turn_up(0, options.TALON_SIZE)
        table.ask(_CHOOSING, partnership.taker)
    elif plan.draws:
        _DISCARDING.after_drawing(table, partnership.taker)
    else:
        _ANNOUNCING[plan.contract].open(table, partnership)


@final
class _Choosing(Stage[Setup, options.Talon]):
    def objection(self, mover: Mover, move: options.Talon) -> Refusal | None:
        if move is not _GIVE_UP:
            return None
        in_talon = _plan(mover.setup).calls and mover.setup.known().suspects[0] is None
        return None if in_talon else _CANNOT_GIVE_UP

    def apply(self, table: Table, seat: int, move: options.Talon) -> None:
        if move is _GIVE_UP:
            table.give_up()
        else:
            table.draw(seat, 0 if move is _FIRST_HALF else HALF, HALF)
            table.ask(_DISCARDING, seat)


_TRUMPS: Final = cards.TRUMPS_AND_FOOL - NEVER_DISCARDED
_SUIT_CARDS: Final = options.PACK.cards - cards.TRUMPS_AND_FOOL - NEVER_DISCARDED
_NO_TRULL: Final = Refusal(
    "cannot-discard-trull", "the Sküs, the Mond and the Pagat may never be discarded"
)
_TRUMPS_FIRST: Final = Refusal(
    "must-discard-trump", "in a Farbendreier the trumps are discarded first"
)
_SUITS_FIRST: Final = Refusal(
    "must-discard-suit", "a trump may be discarded only when no suit card can be"
)
_KEEP_BIRD: Final = Refusal("must-keep-bird", "a Besserrufer must keep a bird that he was dealt")


def face_down(plan: Plan) -> CardSet:
    """Return the cards that must be discarded first, and go face down. Any others go face up."""
    return _TRUMPS if plan.colour else _SUIT_CARDS


def bar_discards(choice: cards.Choice, dealt: CardSet, plan: Plan) -> None:
    """Bar what may not be discarded next. *dealt* is the hand as it was before the talon."""
    hand = choice.left
    choice.bar(KINGS, cards.NO_KINGS)
    choice.bar(cards.TRULL, _NO_TRULL)
    if has_any(hand, face_down(plan)):
        if plan.colour:
            choice.bar(_SUIT_CARDS, _TRUMPS_FIRST)
        else:
            choice.bar(_TRUMPS, _SUITS_FIRST)
    if plan.owes_bird and len(birds := hand & dealt & _BIRDS) == 1:
        choice.bar(birds, _KEEP_BIRD)


@final
class _Discarding(Discarding[Setup]):
    def bar(self, mover: Mover, choice: cards.Choice) -> None:
        bar_discards(choice, mover.dealt_hand, _plan(mover.setup))

    def face_up(self, setup: Setup, card: Card) -> bool:
        return card not in face_down(_plan(setup))

    def done(self, table: Table, seat: int) -> None:
        _ANNOUNCING[table.setup.played_for()].open(table, table.setup.known())


# The first trick.


@final
class _Announcing(Announcements):
    def done(self, table: Table) -> None:
        _open_play(table, self.plan)


def _open_play(table: Table, plan: Plan) -> None:
    setup, policy = table.setup, plan.policy
    if plan.tricks is not None:
        setup.ouvert = all_but(NOBODY, PLAYERS) if plan.ouvert else setup.ouvert
        table.stop_after(alone(setup.declarer()), plan.tricks)
    elif setup.round is not None and len(setup.round.pledges) > 1:
        bonuses: list[object] = [pledge.bonus for pledge in setup.round.pledges]
        if announced := announced_cards(bonuses, called_king(table)):
            # Only an unseen talon matters: a face-down discard cannot beat a bird or a king.
            policy = Duties(announced, table.left_in_talon() if plan.solo else NOTHING)
    table.open_play(policy, setup.declarer() if plan.negative else setup.forehand)


_CALLING: Final = _Calling(kinds=(Call, options.FourthKing))
_CHOOSING: Final = _Choosing(Phase.TALON, (options.Talon,), _TIME_TO_CHOOSE, tuple(options.Talon))
_DISCARDING: Final = _Discarding()
_ANNOUNCING: Final = {contract: _Announcing(PLANS[contract]) for contract in Contract}
_FIRST_BID: Final = _Bidding(options.Auction())


# The count.


def _cheapest_bird(table: Table, taker: int) -> Bonus:
    """Return the bird that a Besserrufer pays for on giving up."""
    hand, prices = table.hand_of(taker), table.setup.rules.tariff._prices
    return min(
        [bonus for bonus, bird in options.BIRD_OF.items() if bird in hand], key=prices.__getitem__
    )


def _count_positive(table: Table, plan: Plan, count: Count) -> None:
    king, count.partner = called_king(table), partner(table)
    pile = table.pile(count.attackers) | table.discard_of(count.taker)
    if plan.solo and king is not None and count.partner is None:
        pile |= CardSet(table.talon[:HALF] if king in table.talon[:HALF] else table.talon[HALF:])
    count.thirds = _WORTH.count(pile, 3)
    attack, defence = [], []
    for bonus in plan.bonuses:
        side = _achiever(table, bonus, pile, king, count)
        if side is partners.ATTACK:
            attack.append(bonus)
        elif side is partners.DEFENCE:
            defence.append(bonus)
    count.attack, count.defence = tuple(attack), tuple(defence)


def _achiever(
    table: Table, bonus: Bonus, pile: CardSet, king: Card | None, count: Count
) -> Side | None:
    """Return the side that has achieved *bonus*, if one has. The attack has this *pile*."""
    if bonus is _TRULL_BONUS or bonus is _KINGS_BONUS:
        return partners.side_with_all(cards.TRULL if bonus is _TRULL_BONUS else KINGS, pile)
    if bonus is VALAT:
        return partners.side_with_every_trick(table, count.attackers)
    card = king if bonus is KING_ULTIMO else _BIRD_OF[bonus]
    trick = table.trick_with(card)
    if card is None or trick is None or trick.number != due_trick(card._value_):
        return None
    side = count.side_of(trick.winner)
    achieved = side is partners.ATTACK if bonus is KING_ULTIMO else trick.won_by(card)
    return side if achieved else None


@final
class Koenigrufen(Game[Setup]):
    """Königrufen under some rules."""

    def __init__(self, rules: Options) -> None:
        super().__init__(rules, Setup())
        self._redeals: Final = rules.redeal_without_trump

    def begin(self, table: Table) -> None:
        """Ask forehand to open, unless a hand with no trump makes the deal void."""
        for seat in range(PLAYERS):
            if self._redeals and not has_any(table.dealt_to(seat), cards.TRUMPS_AND_FOOL):
                table.throw_in()
                return
        _FIRST_BID.open(table)

    def count(self, table: Table) -> Count:
        setup, plan, count = table.setup, _plan(table.setup), Count()
        count.contract, count.taker, count.pledges = plan.contract, setup.declarer(), setup.said()
        count.doubled_round = setup.carry is not None and setup.carry.doubled_deals > 0
        if table.last is None:
            count.given_up = True
            if plan.owes_bird:
                count.pledges = [Pledged(_cheapest_bird(table, count.taker), count.taker)]
        elif plan.tricks is not None:
            count.tricks = table.won(alone(count.taker))
        elif plan.negative:
            piles = table.piles()
            piles[table.last.winner] |= table.left_in_talon()
            count.piles = tuple([_WORTH.count(pile, 3) for pile in piles])
        else:
            _count_positive(table, plan, count)
        return count

    def sides(self, table: Table) -> partners.Sides:
        """Return each seat's side; None until the sides are settled, and in Trischaken."""
        suspects = () if table.setup.partnership is None else (partner(table),)
        return partners.known_sides(PLAYERS, table.setup.taker, suspects)

    def known_call(self, sight: Sight[Setup]) -> Card | None:
        """Return the called king. A seat knows "the fourth" once it sees it, or the other three."""
        setup = sight.setup
        if not setup.fourth_king:
            return setup.called
        seen = others = NOTHING
        for king in KINGS:
            holder, in_talon = sight.holder(king), king in sight.seen.talon
            if holder == setup.taker and not in_talon:
                others |= just(king)
            elif holder is not None or in_talon:
                seen |= just(king)
        return next(iter(KINGS - others if len(others) == 3 else seen), None)

    def suspects(self, sight: Sight[Setup]) -> partners.Suspects:
        known, called = sight.setup.partnership, self.known_call(sight)
        if known is None or sight.setup.taker is None:
            return ()
        if called is None:
            return known.known_to(sight.seat, holds=False).suspects
        if called in sight.seen.talon:
            return partners.ALONE
        return known.seen_by(sight, called).suspects

    def telling(self, sight: Sight[Setup]) -> CardSet:
        return KINGS if sight.setup.fourth_king else just(sight.setup.called)
