"""What the two Deoxys modes share."""
