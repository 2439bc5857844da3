"""Weights to a transitive graph."""
