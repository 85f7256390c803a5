"""mCrypton-96."""
