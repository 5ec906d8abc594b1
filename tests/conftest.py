import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora, which is not part of the repository."""
    folder = os.environ.get("INDIC_HMM_CORPORA")
    if not folder:
        pytest.skip("needs the public corpora: set INDIC_HMM_CORPORA (docs/development.md)")
    return Path(folder).resolve(strict=True)


@pytest.fixture(scope="session")
def cli():
    """Run `indic-hmm` in a process of its own. With `ok=False` it must fail, and cleanly."""

    def run(*args, stdin="", ok=True, **options):
        command = [sys.executable, "-m", "spacy_indic_hmm", *map(str, args)]
        done = subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", **options
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert (done.returncode == 0) == ok, done.stderr
        return done

    return run
