"""Power from gate-level switching activity, without glitches and with them."""
