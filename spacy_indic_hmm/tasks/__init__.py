"""The tasks that a model can have. Importing this registers them in their running order."""

from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.tasks.chunks.chunker import Chunker
from spacy_indic_hmm.tasks.languages import LanguageIdentifier
from spacy_indic_hmm.tasks.sequence import SequenceTask
from spacy_indic_hmm.tasks.tags.tagger import Tagger
from spacy_indic_hmm.tasks.task import TASKS, Lesson, Task, register_task

for _task in LanguageIdentifier, Tagger, Chunker:
    register_task(_task)
