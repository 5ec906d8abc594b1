"""spaCy's side: components, tokenizer, corpus reader. No other folder imports spaCy."""
