"""Whether a text entails a sentence."""
