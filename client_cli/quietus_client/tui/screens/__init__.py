"""The screens and dialogs of the terminal UI, and what their keys do."""
