"""The methods that count: the generative HMM, and the conditional model."""
