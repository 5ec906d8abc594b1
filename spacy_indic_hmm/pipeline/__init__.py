"""The spaCy integration: pipeline components, the tokenizer and the corpus reader."""
