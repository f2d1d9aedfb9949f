"""From an analysis to its finished diagram, for the window, the command line and Python alike."""

from dataclasses import replace

from fcastudio.engine.bits import Floats
from fcastudio.engine.names import counted
from fcastudio.engine.progress import Progress, silent
from fcastudio.figures.diagram import Diagram, line_diagram
from fcastudio.figures.local import as_local_view, fan_positions
from fcastudio.figures.nested import nested_diagram
from fcastudio.project.drawing import positions_of
from fcastudio.project.pipeline import Analysis


def diagram_of(analysis: Analysis, progress: Progress = silent) -> Diagram:
    ids, settings = analysis.project.sheet.attribute_ids, analysis.project.settings.diagram
    if settings.view == "nested":
        return nested_diagram(analysis.scope.shown, ids, settings, progress)
    order, around = analysis.order, analysis.project.settings.filter.around
    if around is None:
        diagram = diagram_at(analysis, positions_of(order, ids, settings, progress), progress)
    else:
        centre = order.concepts.index_of(analysis.intent_with(around)) or 0
        diagram = as_local_view(diagram_at(analysis, fan_positions(order, centre), progress), centre)
    return replace(diagram, subject=_subject(analysis))


def diagram_at(analysis: Analysis, positions: Floats, progress: Progress) -> Diagram:
    ids, settings = analysis.project.sheet.attribute_ids, analysis.project.settings
    return line_diagram(analysis.order, ids, positions, settings.diagram, settings.stability.keep, progress)


def most_stable(count: int) -> str:
    return "the most stable concept" if count == 1 else f"the {count:,} most stable concepts"


def _subject(analysis: Analysis) -> str:
    """So that nobody takes the figure of a selection for the whole lattice."""
    choice, query = analysis.choice, analysis.query
    if choice.neighbours is not None:
        return f"one concept, with {choice.drawn - 1:,} of its {counted(sum(choice.neighbours), 'neighbour')}"
    parts = []
    if choice.drawn < len(choice.eligible) or choice.pool.unlisted_lstab is not None:
        parts.append(most_stable(choice.drawn) + ("" if choice.pool.proved else " found"))
    if query.min_support:
        parts.append(f"at least {counted(query.min_support, 'object')}")
    if query.min_attributes:
        parts.append(f"at least {counted(query.min_attributes, 'attribute')}")
    if query.below:
        parts.append("part of the lattice")
    if analysis.reduction is not None:
        parts.append("reduced")
    return "; ".join(parts)
