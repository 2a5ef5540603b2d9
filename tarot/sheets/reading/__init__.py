"""The first job: a file, read into cells of text."""
