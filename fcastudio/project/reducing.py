"""The reduction stage."""

import numpy as np

from fcastudio.engine.jbos import Reduction, jbos
from fcastudio.engine.progress import Progress
from fcastudio.project.cache import Cache
from fcastudio.project.project import Project


def reduce(project: Project, cache: Cache, progress: Progress) -> Reduction:
    sheet, settings = project.sheet, project.settings.reduction
    weights = np.array([settings.weights.get(each, 1.0) for each in sheet.attribute_ids.tolist()])
    return cache.get(
        "reduction",
        (sheet, settings.epsilon, settings.alpha, weights.tobytes()),
        lambda: jbos(sheet.context, settings.epsilon, settings.alpha, weights, progress=progress),
    )
