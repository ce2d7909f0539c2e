"""The three strategies as the papers have them, each a plugin of its own."""
