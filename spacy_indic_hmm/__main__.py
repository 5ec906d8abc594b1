import sys

from spacy_indic_hmm.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
