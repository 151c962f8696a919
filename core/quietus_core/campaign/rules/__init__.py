"""What all phases share. `commands` is the way in, and `turn` gives the phases' order."""
