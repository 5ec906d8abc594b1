"""A fine-tuned transformer that labels raw text, for a fast model to learn from.

Only `network.py` and `finetuning.py` import PyTorch, and they are loaded only when a sentence
has no cached labels.
"""
