"""The third job: typed rows, judged. No file is needed."""
