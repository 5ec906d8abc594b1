"""What a recipe says, and how that is read from TOML files which extend each other."""
