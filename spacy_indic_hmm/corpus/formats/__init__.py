"""One module a file format. Readers give drafts of sentences, and writers give text."""
