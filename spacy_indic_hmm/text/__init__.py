"""Raw text: tokens, sentences, and the normalized forms under which models look words up."""
