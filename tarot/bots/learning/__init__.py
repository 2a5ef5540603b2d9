"""Bots that learn a trick game by playing it. All but the compiled core need NumPy."""
