"""The count-based methods: the generative HMM, and the conditional model."""
