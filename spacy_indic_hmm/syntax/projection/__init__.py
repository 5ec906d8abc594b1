"""Project English trees onto their translations, along word links."""
