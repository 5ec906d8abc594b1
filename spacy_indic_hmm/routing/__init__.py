"""`auto`: find the language of each text, and label the text with the model for it."""
