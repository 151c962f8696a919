"""All that players are shown: the view, answers and the text drawing."""
