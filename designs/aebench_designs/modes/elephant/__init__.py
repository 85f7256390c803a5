"""The mode of Elephant v2, with the masks of Dumbo."""
