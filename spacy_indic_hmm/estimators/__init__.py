"""What fills the trellis: counts (generative) or trained weights (discriminative)."""
