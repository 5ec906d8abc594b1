"""Estimators, which score labels for the decoders: from counts (HMM) or trained weights (CRF)."""
