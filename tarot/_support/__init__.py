"""Plumbing that knows no game: checks of arguments, JSON data, files and enums."""
