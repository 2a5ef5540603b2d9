"""Observations kept up to date move by move. Apart from envs, to compile without the extra."""
