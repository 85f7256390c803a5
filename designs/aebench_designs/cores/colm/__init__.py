"""COLM: two layers of encryption around a linear mix."""
