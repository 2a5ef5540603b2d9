"""The weights behind the heuristic's choices, in card points. Compiled."""

from typing import Final, final


def _powers(chance: float) -> list[float]:
    powers = [1.0]
    for _ in range(22):
        powers.append(powers[-1] * min(max(chance, 0.0), 1.0))
    return powers


@final
class Style:
    """How one side plays. weights.toml has the numbers."""

    def __init__(self, weights: dict[str, float]) -> None:
        # How likely a seat is to lack all of so many unseen cards, and to do its part.
        self.taker_lacks_trumps: Final = _powers(weights["taker_lacks_trump"])
        self.other_lacks_trumps: Final = _powers(weights["other_lacks_trump"])
        self.lacks_suit_cards: Final = _powers(weights["lacks_suit_card"])
        self.taker_made_void: Final = weights["taker_made_void"]
        self.friend_helps: Final = weights["friend_helps"]
        # What a trick is worth beside the cards already in it.
        self.each_card_to_come: Final = weights["each_card_to_come"]
        self.the_lead: Final = weights["the_lead"]
        self.the_petit: Final = weights["the_petit"]
        # What a trump is worth if kept.
        self.trump: Final = weights["trump"]
        self.high_trump: Final = weights["high_trump"]
        self.master_trump: Final = weights["master_trump"]
        self.trump_early: Final = weights["trump_early"]
        self.petit_gets_home: Final = weights["petit_gets_home"]
        self.petit_guards: Final = weights["petit_guards"]
        self.petit_au_bout: Final = weights["petit_au_bout"]
        self.excuse: Final = weights["excuse"]
        self.excuse_early: Final = weights["excuse_early"]
        self.excuse_for_trump: Final = weights["excuse_for_trump"]
        # What a suit card is worth if kept.
        self.master: Final = weights["master"]
        self.master_ruffed: Final = weights["master_ruffed"]
        self.master_trick: Final = weights["master_trick"]
        self.master_at_the_end: Final = weights["master_at_the_end"]
        self.honour: Final = weights["honour"]
        self.honour_guarded: Final = weights["honour_guarded"]
        self.rank: Final = weights["rank"]
        self.length: Final = weights["length"]
        self.guard: Final = weights["guard"]
        self.last_of_suit: Final = weights["last_of_suit"]
        # The merits of leading a trump.
        self.lead_trump: Final = weights["lead_trump"]
        self.draw_trumps: Final = weights["draw_trumps"]
        self.hunt_petit: Final = weights["hunt_petit"]
        self.hunt_from_the_top: Final = weights["hunt_from_the_top"]
        self.hunt_when_long: Final = weights["hunt_when_long"]
        self.draw_for_masters: Final = weights["draw_for_masters"]
        self.draw_the_last: Final = weights["draw_the_last"]
        self.bare_own_petit: Final = weights["bare_own_petit"]
        self.draw_from_friends: Final = weights["draw_from_friends"]
        self.partner_leads_trump: Final = weights["partner_leads_trump"]
        self.lead_high_trump: Final = weights["lead_high_trump"]
        # The merits of leading a suit.
        self.lead_length: Final = weights["lead_length"]
        self.lead_opened: Final = weights["lead_opened"]
        self.force_a_ruff: Final = weights["force_a_ruff"]
        self.friend_ruffs: Final = weights["friend_ruffs"]
        self.lead_under_king: Final = weights["lead_under_king"]
        self.lead_under_queen: Final = weights["lead_under_queen"]
        self.open_to_the_taker: Final = weights["open_to_the_taker"]
        self.force_the_last: Final = weights["force_the_last"]
        self.lead_called: Final = weights["lead_called"]
        self.lead_an_honour: Final = weights["lead_an_honour"]
        # The merits of a discard.
        self.bury_points: Final = weights["bury_points"]
        self.bury_under_king: Final = weights["bury_under_king"]
        self.shorten: Final = weights["shorten"]
        self.empty_a_suit: Final = weights["empty_a_suit"]
        self.bare_a_king: Final = weights["bare_a_king"]
        self.leave_king_suit: Final = weights["leave_king_suit"]
        self.leave_called_suit: Final = weights["leave_called_suit"]
