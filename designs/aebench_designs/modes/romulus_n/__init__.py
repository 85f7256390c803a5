"""The mode of Romulus-N."""
