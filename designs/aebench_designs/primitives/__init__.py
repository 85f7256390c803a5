"""Block ciphers, permutations and hash functions: one folder of RTL and model for each."""
