"""The tasks that a model can have. Importing this package registers them in running order."""

from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.tasks.chunks.chunker import Chunker
from spacy_indic_hmm.tasks.entities import EntityRecognizer
from spacy_indic_hmm.tasks.languages import LanguageIdentifier
from spacy_indic_hmm.tasks.morphology.lemmatizer import Lemmatizer
from spacy_indic_hmm.tasks.morphology.morphologizer import Morphologizer
from spacy_indic_hmm.tasks.parsing.parser import Parser
from spacy_indic_hmm.tasks.sequence import SequenceTask
from spacy_indic_hmm.tasks.tags.tagger import Tagger
from spacy_indic_hmm.tasks.task import (
    TASKS,
    Task,
    TrainingSet,
    register_task,
    tasks_writing,
    with_substitutes,
)
from spacy_indic_hmm.tasks.transliterator import Transliterator

for _task in LanguageIdentifier, Tagger, Chunker, Morphologizer, Lemmatizer, EntityRecognizer:
    register_task(_task)
register_task(Parser)
register_task(Transliterator)
