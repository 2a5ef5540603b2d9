"""The names that tests over the whole registry run. Troggu's smallest and largest stand for six."""

from tarot import variants

NAMES = [name for name in variants.names() if name not in [f"troggu-{n}" for n in range(4, 8)]]
