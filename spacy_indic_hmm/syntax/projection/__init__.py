"""English trees, carried along word links to the translation."""
