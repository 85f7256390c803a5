"""The 40 round constants of GIFT-128 and of SKINNY-128-384+."""

CONSTANTS = bytes.fromhex(
    "01 03 07 0F 1F 3E 3D 3B 37 2F 1E 3C 39 33 27 0E 1D 3A 35 2B"
    "16 2C 18 30 21 02 05 0B 17 2E 1C 38 31 23 06 0D 1B 36 2D 1A"
)
