"""The word attributes that CRF features are made from, and the notation of feature templates."""
