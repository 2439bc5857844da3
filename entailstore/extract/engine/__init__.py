"""The default spaCy pipeline's own weights and algorithm, run many times faster than spaCy runs them."""
