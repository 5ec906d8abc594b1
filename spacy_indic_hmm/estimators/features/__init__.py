"""What a feature can know about a word, and the notation of feature templates."""
