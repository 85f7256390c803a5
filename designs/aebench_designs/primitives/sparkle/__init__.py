"""The permutation Sparkle384."""
