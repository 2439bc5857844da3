"""Other vocabularies, in and out."""
