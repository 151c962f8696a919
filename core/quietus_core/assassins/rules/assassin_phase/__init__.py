"""What the assassins do in their activations."""
