"""One round of learning by self-play. Nothing here knows any game's tactics."""

from random import Random
from typing import Final, final

import numpy as np

from tarot.bots.learning.cardplay import CardTrainer
from tarot.bots.learning.core.features import ONE
from tarot.bots.learning.core.layouts import Layout
from tarot.bots.learning.core.table import Table, step
from tarot.bots.learning.model import DISCARD, PHASES, Model, Seen, is_discarding, phase_of
from tarot.bots.learning.networks import Floats, Optimiser, log_chances, rows, sample
from tarot.bots.learning.talk import CROWD, TalkTrainer
from tarot.bots.learning.variant import Learnable
from tarot.tricks.types import PASS

_CARDS_A_ROUND: Final = 20_000
# Among the deals that are played out: the share that is dealt and bid as usual, and the share
# that follows a move which was only being tried.
_NATURAL: Final = 0.65
_FORCED: Final = 0.15
# The share in which one seat is given a very strong or very weak hand, and the mean tilt of that
# hand. Learnable.stacked_deal defines the tilt.
_STACKED: Final = 0.05
_TILT: Final = 2.5

# In the talk, a move is chosen by a softmax at this temperature, or else once in a while at random.
_TEMPERATURE: Final = 0.06
_AT_RANDOM: Final = 0.02
# Decisions of the talk that are tried in a round = _TRIALS + _TRIALS_A_WORD * the game's words.
_TRIALS: Final = 32
_TRIALS_A_WORD: Final = 7
_DISCARDS: Final = 24
# Until the critic has seen this many deals, the talk is random, with this chance of a pass.
_WARM_UP: Final = 6000
_TIMIDITY: Final = 0.85
# Among many announcements and doubles one will look good by error, so each must win by this margin.
# The margin is wider during the first deals, while the critic is still poor.
_CAUTION: Final = 0.3
_CAUTIOUS_DEALS: Final = 60_000
# So must the bid of a contract that is played in less than this share of the deals. A bid that is
# always overbid costs nothing in self-play, and would be made on any hand.
_RARE: Final = 0.01
# At a large table a low bid is mostly overbid, so every bid needs a margin.
_CAUTION_IN_A_CROWD: Final = 0.15
# A hidden unit that has not fired in this many rounds is given new weights.
_ROUNDS_TO_FIRE: Final = 12
# Beliefs learn to tell each real layout from this many others, each one swap of two cards away.
_CONTRASTS: Final = 20


@final
class SelfPlay:
    """Trains a *model* of a *game*, a round at a time."""

    def __init__(self, game: Learnable, model: Model, rng: Random) -> None:
        self._game, self.model, self._rng = game, model, rng
        self._noise = np.random.default_rng(rng.getrandbits(64))
        self._cards = CardTrainer(game, model, self._noise)
        self._talk = TalkTrainer(game, model, self._noise)
        self._beliefs = Optimiser(model.beliefs)
        self._deals = _CARDS_A_ROUND // (game.rules.players * game.rules.hand_size)
        self._played_share, self._rounds = 1.0, 0
        # For each term of the stakes, such as a contract: the share of the deals that have it.
        self._played = np.zeros_like(model.stakes)

    @property
    def arrays(self) -> list[Floats]:
        """Every array that a round changes."""
        networks = [*self.model.networks.values(), self._talk.fitted]
        layers = [layer for network in networks for layer in network.weights]
        return [*layers, self.model.stakes, self.model.units]

    def round(self, rate: float) -> None:
        """Play some hundreds of deals, and learn from them at this *rate*."""
        game, model, rng = self._game, self.model, self._rng
        self._set_margins()
        tables = [game.deal(rng) for _ in range(round(_NATURAL * self._deals / self._played_share))]
        seats = [rng.randrange(game.rules.players) for _ in range(round(_STACKED * self._deals))]
        stacked = [game.stacked_deal(rng, seat, self._tilt()) for seat in seats]
        if model.deals < _WARM_UP:
            self._talk_at_random(tables + stacked)
        # A stacked deal teaches only the stacked seat: for the others, its hand is unrealistic.
        decisions, of_stacked = self._talk_through(tables, stacked, seats)
        starts = [table for table in tables if table.turn >= 0]
        self._played_share += 0.2 * (max(len(starts) / len(tables), 0.4) - self._played_share)
        natural = len(starts)
        if starts:
            self._played += 0.1 * (model.terms(starts).mean(0) - self._played)
        starts += [table for table in stacked if table.turn >= 0]
        starts += self._learn_talk(of_stacked, decisions, self._deals - len(starts), rate)

        positions = decisions[: len(tables) // 8]
        if starts:
            positions += self._cards.learn(starts, natural, rate)
        if positions:
            self._beliefs.step(belief_gradients(game, model, positions, rng), 2 * rate)

        self._rounds += 1
        if self._rounds % _ROUNDS_TO_FIRE == 0:
            self._talk.fitted.revive(self._noise, model.talk)
            for network in (model.cards, model.critic, model.beliefs):
                network.revive(self._noise)

    def _set_margins(self) -> None:
        model, lexicon = self.model, self.model.lexicon
        shares = dict(zip(lexicon.contracts, self._played[1:], strict=False))
        usual = _CAUTION_IN_A_CROWD if model.rules.players > CROWD else 0
        bids = {bid: _CAUTION if share < _RARE else usual for bid, share in shares.items()}
        model.margins[:] = [bids.get(word, 0) for word in lexicon.words]
        model.margins[lexicon.wagers] = _CAUTION + 4 * max(0, 1 - model.deals / _CAUTIOUS_DEALS)

    def _tilt(self) -> float:
        return self._rng.choice((-1, 1, 1, 1)) * self._rng.expovariate(1 / _TILT)

    def _talk_at_random(self, tables: list[Table]) -> None:
        for table in tables:
            while table.turn >= 0 and not table.playing:
                timid = table.moves[0] is PASS and self._rng.random() < _TIMIDITY
                table.play(PASS if timid else self._rng.choice(table.moves))

    def _talk_through(
        self, natural: list[Table], stacked: list[Table], seats: list[int]
    ) -> tuple[list[Table], list[Table]]:
        """Play the deals up to the first trick, and pick one decision from each phase of each deal.

        Return the decisions of the *natural* deals, shuffled, and those of the *stacked* deals. In
        a stacked deal, only the seat given in *seats* is picked.
        """
        tables, watched = natural + stacked, np.array([-1] * len(natural) + seats)
        for table in tables:
            table.skip_forced()
        kept: dict[tuple[int, int], Table] = {}
        met, discarder = np.zeros((len(tables), len(PHASES))), np.full(len(tables), -1)
        going = list(range(len(tables)))
        while going := [n for n in going if tables[n].turn >= 0 and not tables[n].playing]:
            live, deals = [tables[n] for n in going], np.array(going)
            phases, turns = np.array([(phase_of(table), table.turn) for table in live]).T
            # A discard is learnt whole, from its first card.
            wanted = (phases != DISCARD) | (discarder[deals] != turns)
            wanted &= (watched[deals] < 0) | (watched[deals] == turns)
            discarder[deals] = np.where(phases == DISCARD, turns, -1)
            met[deals, phases] += wanted
            wanted &= self._noise.random(len(live)) * met[deals, phases] < 1
            for n in np.flatnonzero(wanted).tolist():
                kept[going[n], phases[n]] = live[n].copy()

            seen = Seen.at(live, talk=True)
            sharpness = np.where(phases == DISCARD, 1, 1 / _TEMPERATURE).astype(np.float32)
            sharpness[self._noise.random(len(live)) < _AT_RANDOM] = 0
            logits = self.model.scores(seen, talk=True) * sharpness.repeat(seen.counts)
            choices, _ = sample(log_chances(logits, seen.counts), seen.counts, self._noise)
            step(live, choices.tolist())
        decisions = [table for (deal, _), table in kept.items() if deal < len(natural)]
        self._rng.shuffle(decisions)
        return decisions, [table for (deal, _), table in kept.items() if deal >= len(natural)]

    def _learn_talk(
        self, of_stacked: list[Table], decisions: list[Table], room: int, rate: float
    ) -> list[Table]:
        """Try the moves of some decisions. Return about *room* of the deals that they led to."""
        decisions, self._talk.detours = of_stacked + self._talk.detours + decisions, []
        starts: list[Table] = []
        if piles := [table for table in decisions if is_discarding(table)]:
            ends = self._talk.learn_discards(
                self._rng.sample(piles, min(_DISCARDS, len(piles))), rate
            )
            spare = min(max(0, room - round(_FORCED * self._deals)), len(ends) // 2)
            starts += self._rng.sample(ends, spare)
        most = _TRIALS + _TRIALS_A_WORD * len(self._game.lexicon.words)
        if words := [table for table in decisions if not is_discarding(table)][:most]:
            starts += self._worth_playing(*self._talk.learn_words(words, rate), room - len(starts))
        self._talk.follow()
        return [table for table in starts if table.turn >= 0]

    def _worth_playing(self, branches: list[Table], gains: Floats, wanted: int) -> list[Table]:
        """Pick deals for every contract and announcement: half the best for it, half at random."""
        terms = self.model.terms(branches)[:, 1:] > 0
        terms &= np.array([table.turn >= 0 for table in branches])[:, None]
        kinds = [np.flatnonzero(column) for column in terms.T if column.any()]
        chosen: set[int] = set()
        for kind in kinds:
            share = max(1, round(wanted / len(kinds) / 2))
            chosen.update(kind[np.argsort(-gains[kind])[:share]].tolist())
            chosen.update(self._noise.choice(kind, share).tolist())
        return [branches[index] for index in sorted(chosen)]


def belief_gradients(
    game: Learnable, model: Model, tables: list[Table], rng: Random
) -> list[Floats]:
    """Return the gradients that teach the beliefs to prefer real layouts to those a swap away."""
    data = bytearray()
    for table in tables:
        now, seats = table.now, range(game.rules.players)
        known = game.state(table).view(table.turn)._knowledge
        piles = [*map(now.hand_of, seats), *map(now.discard_of, seats), now.left_in_talon()]
        layout = Layout(table.game, table.turn, known, [pile & known.hidden for pile in piles])
        data += layout.contrasts(_CONTRASTS, rng.random)
    contrasts = rows(data, len(tables)).reshape(len(tables), _CONTRASTS, -1).astype(np.float32)
    seen = Seen.of_suits(tables)
    layers = model.beliefs.forward(*seen)
    leads = (contrasts @ layers[-1].reshape(len(tables), -1, 1))[:, :, 0] / ONE
    doubts = (1 - np.tanh(leads / 2)) / 2  # The logistic function of minus the real layout's lead.
    slope = -(doubts[:, None] @ contrasts) / (ONE * doubts.size)
    return model.beliefs.backward(layers, seen.counts, slope.reshape(layers[-1].shape))
