"""The block cipher GIFT-128, in the bit order of GIFT-COFB."""
