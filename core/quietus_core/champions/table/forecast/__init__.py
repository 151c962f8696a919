"""What the enemy may do next, counted over the encounter cards that nobody has seen."""
