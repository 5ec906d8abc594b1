"""What a sheet of comments, in any language, talks about, and what it says about each thing.

python examples/comments.py SHEET COLUMN
"""

import sys

import pandas as pd

from spacy_indic_hmm.cli.main import main

sheet, column = sys.argv[1:]
if not main(["tag", sheet, "--text-column", column, "--to", "phrases", "-o", "phrases.csv"]):
    phrases = pd.read_csv("phrases.csv", keep_default_na=False, na_values="")
    print(phrases.query("upos == 'NOUN'").value_counts(["lemma", "said"]).head(20).to_string())
