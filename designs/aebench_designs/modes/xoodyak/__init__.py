"""The keyed mode of Xoodyak, as an AEAD."""
