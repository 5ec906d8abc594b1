"""Tags, word languages and phrase chunks for Indian languages and code-mixed text."""
