"""The mode of PHOTON-Beetle-AEAD[128]."""
