"""P196, the permutation of PHOTON-160/36/36."""
