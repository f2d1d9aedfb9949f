"""A list of concepts as a table, for the window, the command line and exported files."""

from collections.abc import Iterator

from fcastudio.engine.concepts import ScoredConcepts
from fcastudio.engine.names import abridge

# A spreadsheet cell holds 32,767 characters.
MOST_OBJECTS_NAMED = 100


def concept_table(concepts: ScoredConcepts, *, extents: bool) -> tuple[list[str], Iterator[list[object]]]:
    """Where some LStab is an interval, its two ends take the place of the value."""
    exact = bool(concepts.exact.all())
    scores = (
        {"lstab": concepts.lstab, "stability": concepts.stability}
        if exact
        else {"lstab_low": concepts.lstab_low, "lstab_high": concepts.lstab_high}
    )
    numbers = {"support": concepts.support, **scores, "delta": concepts.delta}

    def rows() -> Iterator[list[object]]:
        for concept, *values in zip(concepts, *(column.tolist() for column in numbers.values()), strict=True):
            row = [*values, ", ".join(concept.intent)]
            if extents:
                names = (concepts.context.objects[index] for index in concept.extent_indices)
                row.append(abridge(names, concept.support, MOST_OBJECTS_NAMED))
            yield row

    return [*numbers, "intent", *(["extent"] if extents else [])], rows()
