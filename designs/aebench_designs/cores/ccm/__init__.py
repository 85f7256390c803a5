"""CCM: counter mode with CBC-MAC."""
