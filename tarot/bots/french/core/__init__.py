"""The compiled part of French Tarot's bots."""
