"""The line-by-line client, for pipes and screen readers. It never moves the cursor."""
