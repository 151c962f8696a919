"""A campaign's battles, played as assassins' missions through the public protocol."""
