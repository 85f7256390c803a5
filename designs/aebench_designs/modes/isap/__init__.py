"""The mode of ISAP-A-128a, which is written for Ascon-p alone."""
