"""What may come of a choice, worked out by trying it on the real rules."""
