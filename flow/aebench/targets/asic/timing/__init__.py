"""Static timing analysis with OpenSTA, under the constraints that every design gets."""
