"""Why a move of Königrufen was refused. Told from the mover's own view."""

from typing import Final

from tarot.cards import Card
from tarot.games.koenigrufen import announcing, duties, moves, sides
from tarot.games.koenigrufen.actions import Bid, Forehand, FourthKing, Move, Redouble, Talon
from tarot.games.koenigrufen.contracts import Bonus, Contract, Kontra, Pledge, card_of
from tarot.games.koenigrufen.playing import announced_cards
from tarot.games.koenigrufen.view import View
from tarot.tricks.announcing import Announce, Double
from tarot.tricks.packs import KINGS, TRULL, TRUMPS_AND_FOOL
from tarot.tricks.play import following
from tarot.tricks.refusals import Awaited, Refusal
from tarot.tricks.types import PASS, Call, Discard, Pass, Phase

AWAITED: Final[Awaited] = {
    Phase.AUCTION: ((Pass, Forehand, Contract), "bid"),
    Phase.CALL: ((Call, FourthKing), "call a king, as in 'call HK'"),
    Phase.TALON: ((Talon,), "choose from the talon, as in 'take first half'"),
    Phase.DISCARD: ((Discard,), "discard, as in 'discard H2'"),
    Phase.ANNOUNCE: ((Pass, Announce, Double, Redouble), "announce, double or pass"),
    Phase.PLAY: ((Card,), "play a card"),
}

_VALAT_OR_DOUBLE: Final[Refusal] = (
    "valat-or-double",
    "in a colour game a defender may double or announce valat, but not both",
)


def explain(view: View, move: Move) -> Refusal:
    """Return the rule that forbids *move*, which is of the kind that the phase awaits."""
    if isinstance(move, Pass | Forehand | Contract):
        if view.phase is Phase.AUCTION:
            return _bid(view, move)
        return "must-announce-bird", "a besserrufer must announce a bird that he was dealt"
    contract, taker, seat = view.contract, view.taker, view.seat
    assert contract is not None
    assert taker is not None
    assert seat is not None
    match move:
        case Call(card) if card in KINGS:
            return "own-king", "you may not call a king that you hold"
        case Call():
            return "must-call-king", "only a king can be called"
        case FourthKing():
            return "needs-three-kings", "only a hand with three kings may call the fourth"
        case Talon():
            return "cannot-give-up", "you may give up only if the called king is in the talon"
        case Discard(card):
            return _discard(view, card, contract)
        case Announce():
            return _announcement(view, Bonus(move.bonus), contract, taker, seat)
        case Double() | Redouble():
            return _double(view, move, contract, taker, seat)
        case _:
            return _card(view, move, contract)


def _bid(view: View, move: Bid) -> Refusal:
    if move is PASS:
        if view.history:
            return "must-declare", "the others have passed, so forehand must name a contract"
        return "must-open", "forehand must open with vorhand or with a contract"
    if move is Forehand.VORHAND or move is Contract.SECHSERDREIER:
        return "first-word-only", f"{move} can only be forehand's first word"
    # Forehand has no pass at his first word, nor when the other three have passed.
    if move in moves.AFTER_THREE_PASSES and (PASS in view.legal_moves() or not view.history):
        return "after-three-passes", f"{move} is only for forehand, once all have passed"
    if move is Forehand.HOLD and view.history and view.history[0][0] != view.seat:
        return "forehand-only", "only forehand may hold a bid"
    contract = move if isinstance(move, Contract) else view.highest_bid
    if contract is None:
        return "nothing-to-hold", "there is no bid to hold"
    if moves.can_declare(view.hand, contract):
        return "bid-too-low", f"you must bid higher than {view.highest_bid}"
    if not moves.callable_cards(view.hand):
        return "four-kings", "with all four kings you have none to call"
    return "needs-bird", "a besserrufer needs a bird: T1, T2, T3 or T4"


def _discard(view: View, card: Card, contract: Contract) -> Refusal:
    if card in KINGS:
        return "cannot-discard-king", "a king may never be discarded"
    if card in TRULL:
        return "cannot-discard-trull", "the Sküs, the Mond and the Pagat may never be discarded"
    if contract.colour:
        return "must-discard-trump", "in a farbendreier the trumps are discarded first"
    if view.hand & moves.face_down(contract):
        return "must-discard-suit", "a trump may be discarded only when no suit card can be"
    return "must-keep-bird", "a besserrufer must keep a bird that he was dealt"


def _announcement(view: View, bonus: Bonus, contract: Contract, taker: int, seat: int) -> Refusal:
    if bonus not in contract.bonuses:
        return "no-such-bonus", f"{bonus} is not a bonus in a {contract}"
    if any(pledge.bonus is bonus for pledge in view.pledges):
        return "already-announced", f"{bonus} has been announced already"
    card = card_of(bonus, view.called)
    # A fourth king that this seat cannot name is not in its hand.
    if (card is not None or bonus is Bonus.KING_ULTIMO) and card not in view.hand:
        return "not-the-holder", f"only the holder of the card may announce {bonus}"
    if bonus is Bonus.VALAT and announcing.forgoes_valat(contract, taker, seat, view.pledges):
        return _VALAT_OR_DOUBLE
    return "announcing-over", "you have had your one turn of announcing"


def _double(
    view: View, move: Double | Redouble, contract: Contract, taker: int, seat: int
) -> Refusal:
    if isinstance(move, Redouble):
        if not contract.negative or seat != taker:
            return "wrong-double", "only the taker of a piccolo or a bettel names a seat"
        word, bonus, defender = Kontra.REKONTRA, Bonus.GAME, move.seat
    else:
        word, bonus, defender = Kontra(move.word), Bonus(move.bonus), seat
        if contract.negative and seat == taker and word is Kontra.REKONTRA:
            return "wrong-double", "each defender doubles for himself: say 'rekontra seat N'"
    pledges = [each for each in view.pledges if each.bonus is bonus]
    if contract.negative:
        pledges = [each for each in pledges if each.doubled_by[0] == defender]
    if not pledges and bonus is not Bonus.GAME:
        return "not-announced", f"{bonus} has not been announced"
    pledge = pledges[0] if pledges else Pledge(Bonus.GAME, taker)
    if (level := len(pledge.doubled_by)) == len(Kontra):
        return "wrong-double", "there is no double after subkontra"
    if word is not (wanted := tuple(Kontra)[level]):
        return "wrong-double", f"the next double there would be {wanted}"
    if not sides.might_count(pledge, seat, taker, view.suspects):
        return "own-side", "a double counts only against the other side"
    if announcing.forgoes_doubles(contract, taker, seat, view.pledges):
        return _VALAT_OR_DOUBLE
    return "too-late", "a double must come at your first turn after the word that it answers"


def _card(view: View, card: Card, contract: Contract) -> Refusal:
    if contract.colour:
        return "must-lead-suit", "in a colour game you may lead a trump only with no suit card left"
    if contract.negative:
        if card is Card.TRUMP_1 and len(view.hand & TRUMPS_AND_FOOL) > 1:
            return "must-keep-pagat", "the Pagat may be played only as your last trump"
        return "must-beat", "you must beat the best card of the trick if you can"
    cards, number = following(duties.PLAIN, view.hand, view.trick), len(view.tricks) + 1
    announced = announced_cards(view.pledges, view.called) & cards
    if due := duties.due(announced, number):
        return "must-play-announced", f"you have announced {due} for this trick"
    if card not in duties.in_order(cards, duties.early(announced, number)):
        return "highest-bird-first", "of your announced birds you must give up the highest"
    return "cannot-win-early", "you may not win a trick with an announced card before its time"
