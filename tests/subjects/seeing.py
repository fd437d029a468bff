"""For tests of what pictures show. `depict` needs no model; the fixture `model` is the real one."""

from subjects.models import Depiction
from vision import model_files, vectors, vocabulary


def depict(shown, *words, vector=None):
    """Say what a picture or a card shows: words of the vocabulary, or a vector."""
    if vector is None:
        vector = vectors.unit(vocabulary.vectors_of(vocabulary.named(words)).sum(axis=0))
    words = list(words) or [term.word for term in vocabulary.subjects_of(vector[None])[0]]
    found = {"model": model_files.NAME, "words": words, "vector": vectors.pack(vector)}
    return Depiction.objects.update_or_create(image_id=shown.image_id, defaults=found)[0]
