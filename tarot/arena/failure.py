"""The report of a bot that raised or played illegally."""

from random import Random

from tarot.bots import Bot
from tarot.errors import TarotError
from tarot.records import Record


class BotError(TarotError):
    """A bot raised an exception, chose an illegal move, or failed as a :class:`Program`."""

    def __init__(self, summary: str, record: Record, seat: int, seed: int, traceback: str) -> None:
        super().__init__(summary, record, seat, seed, traceback)  # Unpickling rebuilds from args.
        self.summary = summary
        """Which bot failed, where and how."""
        self.record = record
        """The deal up to the move that failed. Its tags hold the summary, seat and seed."""
        self.seat = seat
        """Where the bot sat."""
        self.seed = seed
        """The bot began the deal with the generator ``random.Random(seed)``."""
        self.traceback = traceback
        """The bot's own traceback as text; empty for an illegal move, and for a program."""

    def __str__(self) -> str:
        return self.summary

    def reproduce(self, bot: Bot) -> None:
        """Put *bot* in the same position with the same generator, and let it fail here.

        It is asked for its earlier moves too, since they used the generator. Once the bot is
        mended, this returns.
        """
        rng, state = Random(self.seed), self.record.rules.start(self.record.deal)
        for seat, move in self.record.moves:
            if seat == self.seat:
                bot(state.view(seat), rng)
            state = state.play(move)
        state.play(bot(state.view(self.seat), rng))
