"""The parts of ``tarot play``. None of them knows one game from another."""
