"""The mode of TinyJAMBU-128."""
