"""The second job: cells, recognised as a layout and turned into typed rows."""
