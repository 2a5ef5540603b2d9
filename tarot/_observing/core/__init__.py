"""The observers, which are compiled."""
