"""Xoodoo, the permutation of Xoodyak."""
