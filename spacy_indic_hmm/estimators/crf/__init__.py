"""The discriminative method: a conditional random field."""
