"""Canonical names, predicates and questions, free of spaCy."""
