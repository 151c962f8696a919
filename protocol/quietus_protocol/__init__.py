"""The wire protocol: typed messages, the two codecs, and merge patches."""
