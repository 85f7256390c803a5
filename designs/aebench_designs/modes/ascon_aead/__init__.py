"""The mode of Ascon-AEAD128, which keys the capacity and so is written for Ascon-p alone."""
