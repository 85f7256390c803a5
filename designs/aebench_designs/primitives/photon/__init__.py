"""P196 and P256, two of the permutations of PHOTON."""
