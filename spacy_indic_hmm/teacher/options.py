"""The options of fine-tuning, which have the same names wherever they can be set."""

from dataclasses import dataclass

from spacy_indic_hmm.estimators.options import TypedOptions, option


@dataclass(frozen=True)
class TeacherOptions(TypedOptions):
    """How a teacher is fine-tuned. docs/teacher.md says more about each."""

    teacher_revision: str | None = option(
        None, "the commit of the transformer on Hugging Face (default: its latest)", parse=str
    )
    teacher_layers: int = option(8, "keep this many of the transformer's layers", within=(1, 1000))
    teacher_passes: int = option(
        0, "the epochs of fine-tuning; 0 chooses by the size of the corpus", within=(0, 1000)
    )
    teacher_rate: float = option(8e-5, "the peak learning rate of fine-tuning", within=(1e-8, 1))
