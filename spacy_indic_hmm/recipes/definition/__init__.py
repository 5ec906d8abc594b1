"""The settings of a recipe, and how they are read from TOML files that extend each other."""
