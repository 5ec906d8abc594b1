"""A one-hour lesson on NLTK's `indian` corpus. First run: python -m nltk.downloader indian"""

import warnings

from nltk.corpus import indian

from nltk_ext import HMMTagger, map_tags

sentences = list(indian.tagged_sents("hindi.pos"))
train = [sentence for number, sentence in enumerate(sentences) if number % 5]
test = sentences[::5]


def report(name, tagger, gold):
    print(f"{name:28}{tagger.accuracy(gold):.1%}")


# 1. How much does each tag of context add, and how much does a discriminative model add?
for ngram in (1, 2, 3):
    report(f"{ngram}-gram HMM", HMMTagger.train(train, method="generative", ngram=ngram), test)
tagger = HMMTagger.train(train)
report("discriminative", tagger, test)

# 2. Which tags are hard, and what else did the tagger consider?
print(tagger.evaluate_per_tag(test, truncate=8, sort_by_count=True))
for tagged, score in tagger.nbest(["आम", "आदमी", "आम", "खाता", "है"], 3):
    print(f"{score:6.2f}", *(f"{word}/{tag}" for word, tag in tagged))

# 3. The bundled model looks poor here only because this corpus has older tags.
bundled = HMMTagger.load("hi")
with warnings.catch_warnings(action="ignore"):  # The tagset warning would give the answer away.
    report("bundled, tags as they are", bundled, test)
report("bundled, tags mapped", bundled, map_tags(test, "iiit"))
