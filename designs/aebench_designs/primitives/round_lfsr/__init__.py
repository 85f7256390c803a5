"""The round constants and the round count that GIFT and SKINNY share."""
