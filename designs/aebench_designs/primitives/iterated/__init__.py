"""The sequencing that iterated block ciphers share."""
