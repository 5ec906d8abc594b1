"""Give tagged text its lemmas and features, from tables of inflection and rules of agreement."""
