"""One node in words, for a tooltip."""

from fcastudio.engine.concepts import Concept
from fcastudio.engine.names import abridge, counted
from fcastudio.figures.captions import lstab_at
from fcastudio.figures.diagram import Diagram
from fcastudio.figures.text import printable
from fcastudio.project.wording import share_text

_MOST_ATTRIBUTES, _MOST_OBJECTS = 30, 12


def node_tip(diagram: Diagram, node: int) -> str:
    context, order = diagram.context, diagram.order
    concept = Concept(context, diagram.intents[node])
    attributes, objects = concept.intent, concept.extent_indices
    support, total = len(objects), len(context.objects)
    if order is not None:
        support, total = int(order.concepts.support[node]), len(order.concepts.context.objects)
    heading = f"{counted(support, 'object')} ({share_text(support, total)})"
    lines = [heading if order is None else f"{heading} · LStab {lstab_at(order.concepts, node)}"]
    lines.append(
        f"Attributes: {abridge(map(printable, attributes), len(attributes), _MOST_ATTRIBUTES) or 'none'}"
    )
    if len(objects):
        names = (printable(context.objects[index]) for index in objects)
        lines.append(f"Objects: {abridge(names, len(objects), _MOST_OBJECTS)}")
    if diagram.dimmed[node]:
        lines.append(
            "Not a concept: these objects share further attributes."
            if order is None
            else "It fails the filter, and is drawn for orientation."
        )
    return "\n".join(lines)
