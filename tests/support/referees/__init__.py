"""Plain referees, written from the rules alone, to compare the library's games with.

They share no code with the library. Each game's module offers:

- ``Referee(hands, stock, dealer, **options)``, with ``turn``, ``legal``, ``play(text)``,
  ``scores`` and ``events``, the labels of the contracts and rare rules that the deal has met.
- ``EVENTS``, every label that the game can give.
- ``steered(rng)``, which returns ``(hands, stock, dealer, options, moves)`` for one whole deal.
  The first 300 from ``random.Random(1)`` meet all of ``EVENTS``.

Cards and moves are strings. Seats are numbered in playing order, and the stock is listed from the
top. A big choice goes one card at a time, and a forced move is still a move.
"""
