"""Would a concept be found again in new data? The stability paper's experiment, and its open questions."""

from fcastudio.engine.validation.agreement import warm_up
from fcastudio.engine.validation.comparison import Agreement, compare_measures
from fcastudio.engine.validation.experiment import validate_stability
from fcastudio.engine.validation.resampling import Recurrence, resample
from fcastudio.engine.validation.study import Study

__all__ = [
    "Agreement",
    "Recurrence",
    "Study",
    "compare_measures",
    "resample",
    "validate_stability",
    "warm_up",
]
