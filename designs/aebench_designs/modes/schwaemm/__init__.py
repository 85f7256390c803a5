"""The mode of Schwaemm256-128."""
