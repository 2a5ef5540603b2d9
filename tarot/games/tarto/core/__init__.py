"""The compiled part of Tarto: its board, and the observations of it."""
