"""The compiled part of what the trick games share."""
