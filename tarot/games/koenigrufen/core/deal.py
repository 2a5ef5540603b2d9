"""A deal of Königrufen: its stages in their order, its count, and the sides. Compiled."""

from typing import Any, Final, final

from tarot.cards import Card
from tarot.cards.core import CardSet
from tarot.games.koenigrufen import options
from tarot.games.koenigrufen.auction import BIDS, FOREHAND, Auction
from tarot.games.koenigrufen.core.announcing import (
    KING_ULTIMO,
    VALAT,
    Announcements,
    Mover,
    Setup,
    Table,
    announced_cards,
)
from tarot.games.koenigrufen.core.policy import PLANS, Duties, Plan, due_trick
from tarot.games.koenigrufen.core.scoring import Count
from tarot.games.koenigrufen.options import (
    HALF,
    PLAYERS,
    TALON_SIZE,
    TRICKS,
    Bonus,
    Contract,
    Forehand,
    FourthKing,
    Options,
    Talon,
)
from tarot.messages import Refusal
from tarot.tricks.core import cards, partners
from tarot.tricks.core.masks import NOBODY, all_but, alone, first, masks_of, team
from tarot.tricks.core.public import Sight
from tarot.tricks.core.round import Pledged
from tarot.tricks.core.stages import Bidding, Calling, Discarding, time_to
from tarot.tricks.core.table import Game, Stage
from tarot.tricks.types import Call, Phase, Side

NEVER_DISCARDED: Final = cards.KINGS | cards.TRULL

_BIRDS: Final = options.BIRDS
_BIRD_OF: Final = options.BIRD_OF
_WORTH: Final = options.PACK._worth
_TRISCHAKEN: Final = Contract.TRISCHAKEN
_SOLODREIER: Final = Contract.SOLODREIER
_HOLD: Final = Forehand.HOLD
_FOURTH_KING: Final = FourthKing.FOURTH_KING
_FIRST_HALF: Final = Talon.FIRST_HALF
_GIVE_UP: Final = Talon.GIVE_UP
_TRULL_BONUS: Final = Bonus.TRULL
_KINGS_BONUS: Final = Bonus.KINGS


def _plan(setup: Setup) -> Plan:
    return PLANS[setup.played_for()]


def called_king(table: Table) -> Card | None:
    """Return the called king, which may be a secret."""
    if not table.setup.fourth_king:
        return table.setup.called
    return cards.card_of(first(masks_of(cards.KINGS - table.dealt_to(table.setup.declarer()))))


def partner(table: Table) -> int | None:
    """Return the seat that was dealt the called king."""
    king = called_king(table)
    return None if king is None else partners.partner_of(table.setup.declarer(), table.holder(king))


# The auction.


@final
class _Bidding(Bidding[Setup]):
    def __init__(self, auction: Auction) -> None:
        super().__init__(auction, BIDS, prompt=time_to("it is time to bid"))
        self._highest: Final = auction.highest
        self._holder: Final = auction.holder
        self._forehand_may_hold: Final = FOREHAND not in auction.passed | {auction.turn}
        self._with_bid: _AnnouncingWithBid | None = None

    def kind_of(self, hand: CardSet) -> int:
        return 2 * int(cards.count_among(hand, cards.KINGS) == 4) + int(cards.has_any(hand, _BIRDS))

    def apply(self, table: Table, seat: int, move: Any) -> None:
        # Unless forehand can hold, only forced passes come before the bidder's usual turn.
        if move is _SOLODREIER and self._forehand_may_hold and table.setup.rules.solodreier_at_once:
            self._with_bid = self._with_bid or _AnnouncingWithBid(self)
            self._with_bid.open(table, partners.Partnership(seat))
            return
        if move is _HOLD:  # What was announced with the bid lapses.
            table.setup.round = table.setup.partnership = None
        self.go_on(table, seat, move)

    def go_on(self, table: Table, seat: int, move: Any) -> None:
        """Go to the point after the bid of *seat*."""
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
            _to_talon(table, partners.Partnership(taker))


@final
class _AnnouncingWithBid(Announcements):
    """The turn of announcing that comes with a bid of Solodreier, made at the point *bidding*."""

    def __init__(self, bidding: _Bidding) -> None:
        super().__init__(PLANS[_SOLODREIER])
        self._bidding: Final = bidding

    def after_turn(self, table: Table, seat: int) -> None:
        self._bidding.go_on(table, seat, _SOLODREIER)


# The call.

_NOT_KINGS: Final = cards.ALL_CARDS - cards.KINGS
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
    def __init__(self) -> None:
        super().__init__(kinds=(Call, FourthKing))

    def bar(self, mover: Mover, choice: cards.Choice) -> None:
        bar_calls(choice, mover.hand)

    def objection(self, mover: Mover, move: Any) -> Refusal | None:
        if move is not _FOURTH_KING:
            return super().objection(mover, move)
        return None if cards.count_among(mover.hand, cards.KINGS) == 3 else _NEEDS_THREE_KINGS

    def legal(self, mover: Mover) -> tuple[Any, ...]:
        calls = super().legal(mover)
        return (*calls, _FOURTH_KING) if self.objection(mover, _FOURTH_KING) is None else calls

    def apply(self, table: Table, seat: int, move: Any) -> None:
        if move is _FOURTH_KING:
            table.setup.fourth_king = True
        else:
            table.setup.called = move.card
        suspects: list[int | None] = [other for other in range(PLAYERS) if other != seat]
        if _plan(table.setup).solo:
            suspects.append(None)
        elif partner(table) is None:  # The talon is turned next, so this is no secret.
            suspects = [None]
        _to_talon(table, partners.Partnership(seat, tuple(suspects)))


# The talon and the discard.

_CANNOT_GIVE_UP: Final = Refusal(
    "cannot-give-up", "you may give up only if the called king is in the talon"
)
_TALON_MOVES: Final = tuple(Talon)


def _to_talon(table: Table, partnership: partners.Partnership) -> None:
    plan, table.setup.partnership = _plan(table.setup), partnership
    if plan.draws == HALF:
        table.turn_up(0, TALON_SIZE)
        table.ask(_CHOOSING, partnership.taker)
    elif plan.draws:
        _DISCARDING.after_drawing(table, partnership.taker)
    else:
        _ANNOUNCING[plan.contract].open(table, partnership)


@final
class _Choosing(Stage[Setup]):
    def __init__(self) -> None:
        super().__init__(Phase.TALON, (Talon,), time_to("it is time to choose from the talon"))

    def candidates(self, mover: Mover) -> tuple[Any, ...]:
        return _TALON_MOVES

    def objection(self, mover: Mover, move: Any) -> Refusal | None:
        if move is not _GIVE_UP:
            return None
        in_talon = _plan(mover.setup).calls and mover.setup.known().suspects[0] is None
        return None if in_talon else _CANNOT_GIVE_UP

    def apply(self, table: Table, seat: int, move: Any) -> None:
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
    """Return the cards that are discarded first, and unseen. The others are shown."""
    return _TRUMPS if plan.colour else _SUIT_CARDS


def bar_discards(choice: cards.Choice, dealt: CardSet, plan: Plan) -> None:
    """Bar what may not be discarded next from a hand, of which these cards were *dealt*."""
    hand = choice.left
    choice.bar(cards.KINGS, cards.NO_KINGS)
    choice.bar(cards.TRULL, _NO_TRULL)
    if cards.has_any(hand, face_down(plan)):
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


# The announcements, and the first trick.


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
        bonuses = [pledge.bonus for pledge in setup.round.pledges]
        if announced := announced_cards(bonuses, called_king(table)):
            # What is discarded face down could beat no bird and no king.
            policy = Duties(announced, table.left_in_talon() if plan.solo else cards.NOTHING)
    table.open_play(policy, setup.declarer() if plan.negative else setup.forehand)


_CALLING: Final = _Calling()
_CHOOSING: Final = _Choosing()
_DISCARDING: Final = _Discarding()
_ANNOUNCING: Final = {contract: _Announcing(PLANS[contract]) for contract in Contract}
_FIRST_BID: Final = _Bidding(Auction())


# The count.


def _cheapest_bird(table: Table, taker: int) -> Bonus:
    """Return the bird that a Besserrufer pays for on giving up."""
    hand, prices = table.hand_of(taker), table.setup.rules.tariff._prices
    return min([bonus for bonus, bird in _BIRD_OF.items() if bird in hand], key=prices.__getitem__)


def _count_positive(table: Table, plan: Plan, count: Count) -> None:
    king, count.partner = called_king(table), partner(table)
    pile = table.pile(team(count.taker, count.partner)) | table.discard_of(count.taker)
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
        return partners.side_with_all(cards.TRULL if bonus is _TRULL_BONUS else cards.KINGS, pile)
    if bonus is VALAT:
        won = table.won(team(count.taker, count.partner))
        return partners.ATTACK if won == TRICKS else None if won else partners.DEFENCE
    card = king if bonus is KING_ULTIMO else _BIRD_OF[bonus]
    trick = table.trick_with(card)
    if card is None or trick is None or trick.number != due_trick(card._value_):
        return None
    side = partners.side_of(trick.winner, count.taker, count.partner)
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
            if self._redeals and not cards.has_any(table.dealt_to(seat), cards.TRUMPS_AND_FOOL):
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
            piles = [table.pile(alone(seat)) for seat in range(PLAYERS)]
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
        """Return the called king. The fourth is known when it is seen, or the other three are."""
        setup = sight.setup
        if not setup.fourth_king:
            return setup.called
        seen = others = cards.NOTHING
        for king in cards.KINGS:
            holder, in_talon = sight.holder(king), king in sight.seen.talon
            if holder == setup.taker and not in_talon:
                others |= cards.just(king)
            elif holder is not None or in_talon:
                seen |= cards.just(king)
        return next(iter(cards.KINGS - others if len(others) == 3 else seen), None)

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
        return cards.KINGS if sight.setup.fourth_king else cards.just(sight.setup.called)
