"""The compiled part of Königrufen."""
