"""GCM-SIV: counter mode from a POLYVAL tag, in two passes."""
