"""Template pairs to probabilities."""
