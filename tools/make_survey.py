"""Write the synthetic survey among the samples: four planted groups, under random noise."""

import random

import fcastudio as fca
from fcastudio.formats.resources import resource

GROUPS = {
    ("lives in town", "rents", "cycles", "goes to concerts"): 170,
    ("lives in town", "rents", "has children", "uses the library"): 130,
    ("owns a car", "has a garden", "has children", "goes camping"): 190,
    ("owns a car", "has a garden", "retired", "uses the library"): 110,
}
UNRELATED = ("has a pet", "drinks tea", "plays chess", "bakes", "gets up early", "swims")
STRAY_ANSWER, UNRELATED_ANSWER = 0.06, 0.2


def main() -> None:
    chance = random.Random(1)
    planted = list(dict.fromkeys(answer for group in GROUPS for answer in group))
    rows = [
        [answer in group or chance.random() < STRAY_ANSWER for answer in planted]
        + [chance.random() < UNRELATED_ANSWER for _ in UNRELATED]
        for group, size in GROUPS.items()
        for _ in range(size)
    ]
    chance.shuffle(rows)
    names = [f"synthetic {number}" for number in range(1, len(rows) + 1)]
    fca.write_context(
        fca.Context(rows, names, [*planted, *UNRELATED]), resource("samples", "synthetic-survey.cxt")
    )


if __name__ == "__main__":
    main()
