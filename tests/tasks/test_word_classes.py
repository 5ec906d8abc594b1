"""Given tags become the same UPOS by the quick way as by the tagsets' rules."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_indic_hmm.corpus.tagsets import TAGSETS
from spacy_indic_hmm.corpus.tagsets.tables import TO_UPOS
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.tasks.word_classes import WordClasses

WORDS = st.sampled_from(["से", "पहले", "कम", "पानी", "है", "दिन", "बाद", "नहीं", ",", "%", "to", "12"])


@pytest.mark.parametrize("tagset", TAGSETS)
@given(data=st.data(), trained_on=st.sampled_from([None, *TAGSETS]))
def test_the_quick_way_agrees(tagset, data, trained_on):
    tokens = st.tuples(WORDS, st.sampled_from(sorted(TO_UPOS[tagset])))
    words, tags = map(list, zip(*data.draw(st.lists(tokens, min_size=1, max_size=8)), strict=True))
    classes, column = WordClasses("upos", trained_on), Column.of_rows([tags])
    quick = classes._mapped([words], column)
    assert quick or trained_on not in (None, tagset)
    assert not quick or quick.rows() == classes._mended([words], column, None).rows()
