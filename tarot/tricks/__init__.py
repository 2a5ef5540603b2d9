"""What the trick-taking games share. No module here knows a game by name.

Auctions and score formulas are not here: each game has its own, in plain code.
"""

from tarot.tricks.terms import PASS, Call, Discard, Pass, Side, Trick

__all__ = ["PASS", "Call", "Discard", "Pass", "Side", "Trick"]
