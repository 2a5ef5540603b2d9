"""The heuristic's choice of a card. Compiled.

A card is worth the points that it should bring in now, minus its worth if kept. Only
the mover's own hand is read, so a playout made of these choices never cheats.
"""

from typing import Final, final

from mypy_extensions import i64

from tarot.bots.french.core.bidding import Style
from tarot.bots.french.core.table import (
    EXCUSE_BIT,
    KING,
    NOBODY,
    QUEEN,
    Table,
    card_of,
    count,
    holding,
    suit_of,
)
from tarot.cards.core import ONE_SUIT, SUIT_BITS, TRUMP_BITS
from tarot.games.french.core.play import (
    EXCUSE,
    HALF_POINTS,
    PETIT,
    TWENTY_ONE,
    beats,
    opening_lead,
    playable,
)
from tarot.tricks.core.masks import highest, holds

_PETIT_BIT: Final = 1 << PETIT
_SUSPECT: Final = 2


def presumed_partner(table: Table, me: i64) -> i64:
    """Return the taker's partner as seat *me* knows or guesses it; the taker, if there is none."""
    if table.partner != NOBODY:
        return table.partner
    if table.called == EXCUSE:
        return table.taker
    if holds(0, table.seats[me].suits | (table.discard if me == table.taker else 0), table.called):
        return me
    suspect, suspects = table.taker, 0
    for index in range(table.players):
        seat = table.seats[index]
        if index != me and index != table.taker and not seat.is_void(suit_of(table.called)):
            if not suspects or seat.suspicion > table.seats[suspect].suspicion:
                suspect = index
            suspects += 1
    return suspect if suspects == 1 or table.seats[suspect].suspicion >= _SUSPECT else table.taker


@final
class Player:
    """Chooses cards at one table, for whichever seat is on turn."""

    def __init__(self, table: Table, attack: Style, defence: Style) -> None:
        self.table: Final = table
        self._attack: Final = attack
        self._defence: Final = defence
        # What the seat on turn sees, set by _look.
        self._style = attack
        self._friends: i64 = 0
        self._trumps: i64 = 0
        self._suits: i64 = 0
        self._their_trumps: i64 = 0
        self._their_suits: i64 = 0
        self._foes_may_trump = True
        self._trump_lead = 0.0  # How many more trumps it has than each of the others.
        self._early = 1.0
        self._masters: i64 = 0  # Its suit cards that only a trump can beat.
        # For the suit being judged: the chance that a foe trumps it, and the merit of leading it.
        self._ruffed = 0.0
        self._lead_merit = 0.0

    def play_out(self) -> None:
        """Finish the deal."""
        while self.table.left:
            self.table.play(self.choose())

    def choose(self) -> i64:
        """Return the card to play."""
        table = self.table
        me = table.seats[table.turn]
        if table.left <= 2 and me.trumps & EXCUSE_BIT:  # In the last trick it would be lost.
            return EXCUSE
        trumps, suits = playable((me.trumps, me.suits), table.led, table.best)
        if table.lead_ban and table.left == table.tricks and table.waiting == table.players:
            trumps, suits = opening_lead((trumps, suits), table.called)
        if not suits and not trumps & (trumps - 1):
            return highest(trumps)
        self._look()
        choice: i64 = EXCUSE
        best = -1e9
        card: i64 = 0
        while trumps >> card:
            # Of like cards in sequence, the lowest stands for all.
            is_equal = PETIT + 1 < card < TWENTY_ONE and trumps >> (card - 1) & 1 == 1
            if trumps >> card & 1 and not is_equal and (value := self._trump(card)) > best:
                choice, best = card, value
            card += 1
        suit: i64 = 0
        while cards := suits >> (suit * SUIT_BITS):
            if cards & ONE_SUIT:
                self._ruffed = self._ruff(suit, ~self._friends)
                self._lead_merit = self._suit_lead_merit(suit) if table.led == EXCUSE else 0.0
            rank: i64 = 0
            while rank < SUIT_BITS and cards >> rank:
                is_equal = 0 < rank < 10 and cards >> (rank - 1) & 1 == 1
                if (
                    cards >> rank & 1
                    and not is_equal
                    and (value := self._suit_card(suit, rank)) > best
                ):
                    choice, best = card_of(suit, rank), value
                rank += 1
            suit += 1
        return choice

    def _look(self) -> None:
        table = self.table
        me = table.seats[table.turn]
        attack = 1 << table.taker | 1 << presumed_partner(table, table.turn)
        attacking = attack >> table.turn & 1 == 1
        self._style = self._attack if attacking else self._defence
        self._friends = attack if attacking else ~attack
        self._trumps, self._suits = me.trumps & ~EXCUSE_BIT, me.suits
        self._their_trumps = table.unplayed_trumps & ~me.trumps & ~EXCUSE_BIT
        self._their_suits = table.unplayed_suits & ~me.suits
        if table.turn == table.taker:
            self._their_suits &= ~table.discard
        self._foes_may_trump = False
        for index in range(table.players):
            if not self._friends >> index & 1 and self._higher_trumps(index, EXCUSE):
                self._foes_may_trump = True
        each = float(count(self._their_trumps)) / float(table.players - 1)
        self._trump_lead = float(count(self._trumps)) - each
        self._early = float(table.left) / float(table.tricks)
        self._masters = 0
        for suit in range(i64(4 if table.led == EXCUSE else 0)):
            theirs = holding(self._their_suits, suit)
            self._masters += count(holding(me.suits, suit) >> (highest(theirs) if theirs else 0))

    def _higher_trumps(self, index: i64, best: i64) -> i64:
        possible = self._their_trumps & self.table.seats[index].possible[0]
        return possible >> best if best < TRUMP_BITS else possible

    def _is_void(self, index: i64, suit: i64) -> float:
        """Return the chance that another seat has none of a suit."""
        table = self.table
        if table.seats[index].is_void(suit):
            return 1.0
        chance = self._style.lacks_suit_cards[count(holding(self._their_suits, suit))]
        if index == table.taker:
            made = self._style.taker_made_void * (0.5 if table.opened >> suit & 1 else 1.0)
            chance += (1.0 - chance) * made
        return chance

    def _can_trump(self, index: i64, best: i64) -> float:
        style = self._style
        lacks = style.taker_lacks_trumps if index == self.table.taker else style.other_lacks_trumps
        return 1.0 - lacks[count(self._higher_trumps(index, best))]

    def _can_beat(self, index: i64, led: i64, best: i64) -> float:
        if led < TRUMP_BITS:
            return self._can_trump(index, best)
        suit = suit_of(led)
        void = self._is_void(index, suit)
        chance = void * self._can_trump(index, best)
        if best >= TRUMP_BITS:
            higher = holding(self._their_suits, suit) >> (best - card_of(suit, 0))
            chance += (1.0 - void) * (1.0 - self._style.lacks_suit_cards[count(higher)])
        return chance

    def _gain(self, card: i64, worth: float) -> float:
        """Return the points that the trick should bring, with *card* of this *worth* in it."""
        table, style = self.table, self._style
        led, best = table.led or card, table.best
        ours = 1.0 if self._friends >> table.winner & 1 else 0.0
        if beats(card, best):
            best, ours = card, 1.0
        index = table.turn
        for _ in range(table.waiting - 1):
            index = index + 1 if index + 1 < table.players else 0
            if self._friends >> index & 1:
                if ours < 1.0:
                    ours += (1.0 - ours) * self._can_beat(index, led, best) * style.friend_helps
            elif ours > 0.0:
                ours *= 1.0 - self._can_beat(index, led, best)
        stake = float(table.half_points) / 2 + worth + style.the_lead
        stake += style.each_card_to_come * float(table.waiting - 1)
        return (2.0 * ours - 1.0) * (stake + (style.the_petit if table.has_petit else 0.0))

    def _trump(self, card: i64) -> float:
        table, style = self.table, self._style
        if card == EXCUSE:
            if table.led == EXCUSE:
                return -99.0
            saves = style.excuse_for_trump if table.led < TRUMP_BITS else 0.0
            return self._gain(card, 0.5) + saves - style.excuse - style.excuse_early * self._early
        above = count(self._their_trumps >> card)
        kept = style.trump + style.trump_early * self._early
        kept += style.high_trump * float(card) / TWENTY_ONE + style.master_trump / float(1 + above)
        worth = 0.5
        if card == PETIT:
            if (
                table.waiting == table.players
                and self._foes_may_trump
                and self._trumps > _PETIT_BIT
            ):
                return -98.0  # Any trump takes it, and it still has others to guard it.
            worth = 4.5 + style.the_petit
            safety = style.petit_gets_home + style.petit_guards * self._trump_lead * 2.0
            kept += worth * (min(max(safety, -1.0), 1.0) if self._foes_may_trump else 1.0)
            if not self._foes_may_trump or count(self._trumps) > count(self._their_trumps):
                kept += style.petit_au_bout
        merit = self._trump_lead_merit(card, above) if table.led == EXCUSE else 0.0
        return self._gain(card, worth) - kept + merit

    def _trump_lead_merit(self, card: i64, above: i64) -> float:
        style = self._style
        merit = style.lead_trump + style.lead_high_trump * float(card) / TWENTY_ONE
        if not self._foes_may_trump:
            return merit + style.draw_from_friends
        merit += style.draw_trumps * self._trump_lead
        if self._trump_lead > 0.0:
            merit += style.draw_for_masters * float(self._masters)
        if not above and count(self._their_trumps) < min(count(self._trumps), 4):
            merit += style.draw_the_last
        if self._their_trumps & _PETIT_BIT:
            merit += style.hunt_petit + (0.0 if above else style.hunt_from_the_top)
            merit += style.hunt_when_long * max(self._trump_lead - 2.0, 0.0)
        elif self._trumps & _PETIT_BIT:
            merit += style.bare_own_petit
        if style is self._attack and self.table.turn != self.table.taker:
            merit += style.partner_leads_trump
        return merit

    def _ruff(self, suit: i64, side: i64) -> float:
        """Return the chance that another seat of a side would trump a suit."""
        table, spared = self.table, 1.0
        for index in range(table.players):
            if side >> index & 1 and index != table.turn:
                spared *= 1.0 - self._is_void(index, suit) * self._can_trump(index, EXCUSE)
        return 1.0 - spared

    def _suit_card(self, suit: i64, rank: i64) -> float:
        style, card = self._style, card_of(suit, rank)
        mine, theirs = holding(self._suits, suit), holding(self._their_suits, suit)
        length, above = count(mine), count(theirs >> rank)
        worth = float(HALF_POINTS[card]) / 2
        kept = style.rank * float(rank) / SUIT_BITS + style.length * float(length)
        if not above:
            ruffed = self._ruffed
            kept += worth * (style.master - style.master_ruffed * ruffed)
            kept += style.master_trick * (1.0 - ruffed) + style.master_at_the_end * (
                1 - self._early
            )
        else:
            kept += worth * (style.honour + (style.honour_guarded if length > above else 0.0))
            if length == 2 and mine & QUEEN and rank < 12 and theirs & KING:
                kept += style.guard
        if length == 1 and self._trumps:
            kept += style.last_of_suit
        merit = self._lead_merit
        if self.table.led == EXCUSE:
            merit += style.lead_an_honour * worth
            if mine & KING and rank < 13:
                merit += style.lead_under_king
            elif mine & QUEEN and rank < 12 and theirs & KING:
                merit += style.lead_under_queen
        return self._gain(card, worth) - kept + merit

    def _suit_lead_merit(self, suit: i64) -> float:
        table, style = self.table, self._style
        merit = style.lead_length * float(count(holding(self._suits, suit)))
        merit += style.force_a_ruff * self._ruffed
        merit += style.friend_ruffs * self._ruff(suit, self._friends)
        taker_is_last = (table.taker + 1) % table.players == table.turn
        if taker_is_last:
            merit += style.force_the_last * self._ruffed
        if table.opened >> suit & 1:
            merit += style.lead_opened
        elif taker_is_last:
            merit += style.open_to_the_taker
        if table.called and table.partner == NOBODY and suit == suit_of(table.called):
            merit += style.lead_called
        return merit
