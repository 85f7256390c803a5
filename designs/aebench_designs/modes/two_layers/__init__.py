"""Two layers of masked cipher calls, of which COPA and COLM are made."""
