"""Text to propositions."""
