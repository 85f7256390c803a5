"""The mode of GIFT-COFB."""
