"""All that players are shown: the view, the choices, the events and their words."""
