"""The compiled part of Hungarian Tarokk."""
