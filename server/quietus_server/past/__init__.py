"""Games that have been played: lists and records, ladders and reviews."""
