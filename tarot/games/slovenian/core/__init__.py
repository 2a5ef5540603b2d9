"""The compiled part of Slovenian Tarok."""
