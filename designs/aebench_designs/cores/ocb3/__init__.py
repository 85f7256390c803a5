"""OCB3: one cipher call a block, between offsets."""
