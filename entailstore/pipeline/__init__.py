"""Load, learn and ask: where the stages meet."""
