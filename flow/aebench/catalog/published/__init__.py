"""Test vectors as NIST and Wycheproof publish them: for many sizes at once, and with forgeries."""
