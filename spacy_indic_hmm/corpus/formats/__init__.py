"""One module per file format.

A writer gives text, or bytes. A reader gives drafts: each is a sentence as the file has it, before
cleaning, with the line number of each word.
"""
