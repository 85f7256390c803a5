"""EAX: counter mode with OMAC."""
