"""What every built-in game stands on, with or without tricks."""
