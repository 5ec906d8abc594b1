"""Train a recipe's tasks on the prepared examples, and score them for the model's card."""
