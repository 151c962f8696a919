"""All that players are shown: the view, choices, answers, sentences and the text drawing."""
