"""Where a view allows each hidden card to be."""

from typing import TYPE_CHECKING, Any, final

from tarot.cards import CardSet
from tarot.cards.cardset import from_masks, to_masks
from tarot.tricks.core.policy import ruled_out
from tarot.tricks.layouts import Places

if TYPE_CHECKING:
    from tarot.tricks.view import TrickView


@final
class Knowledge(Places):
    """The places are each seat's hand, each seat's face-down discard, and the unseen talon.

    A hand's place is its seat's number. What a game does not state here is still honoured, since
    a layout that does not replay is thrown back: state whatever would throw back most of them.
    """

    def __init__(self, view: "TrickView[Any, Any, Any]") -> None:
        players: int = view.rules.players
        self._players = players
        talon = list(zip(view.talon, view.drawn_by, strict=True))
        self.gone = [CardSet(card for by, card in view.plays if by == n) for n in range(players)]
        """What each seat has parted with in this seat's sight."""
        self.not_drawn = CardSet(filter(None, view.talon))
        """The cards that cannot be among the talon's unseen ones."""
        hidden = view.rules.pack.cards - CardSet(c for c, by in talon if c and by is None)
        for seat in range(players):
            self.gone[seat] |= view.discards[seat]
            hidden -= self.gone[seat]
        face_down = [view.history.count((seat, None)) for seat in range(players)]
        super().__init__(hidden, [*view.hand_sizes, *face_down, talon.count((None, None))])

        for seat, hand in enumerate(view.open_hands):
            if (known := view.hand if seat == view.seat else hand) is not None:
                self.confine(known, seat)
                self.allowed[seat] &= known
        for card, by in talon:
            if card is not None and by is not None:
                self.confine(CardSet([card]), by, self.discard(by))
        self._learn_from_tricks(view)

    def discard(self, seat: int) -> int:
        """Return the place of what *seat* has discarded face down."""
        return self._players + seat

    @property
    def talon(self) -> int:
        """The place of the talon's cards that nobody has taken and this seat has not seen."""
        return 2 * self._players

    def dealt(self, seat: int, cards: CardSet) -> None:
        """Note that *seat* had all of *cards* before it drew from the talon."""
        self.confine(cards, seat, self.discard(seat))
        self.not_drawn |= cards

    def _learn_from_tricks(self, view: "TrickView[Any, Any, Any]") -> None:
        if not view.plays:
            return
        play, cards = view._play(), [card._value_ for _, card in view.plays]
        for index, (seat, _) in enumerate(view.plays):
            if seat != view.seat:
                number, place = divmod(index, self._players)
                maybe, trick = to_masks(self.allowed[seat]), cards[index - place : index]
                self.bar(seat, from_masks(*ruled_out(play, *maybe, trick, cards[index], number)))
