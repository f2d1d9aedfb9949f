"""How fast the stability lab is: python benchmarks/validation.py

Each experiment runs in a process of its own, with the kernels loaded. "silence" is the longest time without
a progress report, which is how long a Cancel can wait.
"""

import time

import numpy as np
from timing import SHARED, in_new_process, peak_megabytes, timed

import fcastudio as fca
from fcastudio.engine.validation.agreement import sorting_rates

EXPERIMENTS = [
    ("bench/mushroom.dat", 4_000, 1.5),
    ("bench/nursery.dat", 4_000, None),
    ("uci/plants.data", 4_000, None),
    ("uci/plants.data", 8_000, 15),
    ("uci/plants.data", 17_000, None),
    ("bench/chess.dat", 1_598, None),
    ("tables/adult.csv", 4_000, None),
    ("bench/sparse-20000x500.dat", 4_000, None),
]


def experiment(file, size):
    context = fca.read_context(SHARED / file)
    fca.validate_stability(context, 50, floor=5).sorting_rate(5)
    ticks, processor = [time.perf_counter()], time.process_time()
    study = fca.validate_stability(context, size, progress=lambda *_: ticks.append(time.perf_counter()))
    ticks.append(time.perf_counter())
    threshold, rate = study.find_threshold(1, 0.99), study.sorting_rate(max(5, study.floor))
    return (
        f"{time.perf_counter() - ticks[0]:6.2f} s ({time.process_time() - processor:.2f} CPU), "
        f"silence {np.diff(ticks).max():.2f} s, {peak_megabytes():.0f} MB, "
        f"θ₁ {'≤' if threshold.at_floor else '='} {threshold.value:.2f}, sorting rate {rate:.2f}\n    {study}"
    )


def main():
    for file, size, target in EXPERIMENTS:
        aim = f" (target {target} s)" if target else ""
        print(f"{file}, N = {size:,}{aim}:", in_new_process(experiment, file, size), flush=True)
    context = fca.read_context(SHARED / "bench/mushroom.dat")
    concepts, study = fca.stable_concepts(context, top=10_000), fca.validate_stability(context)
    values = np.random.default_rng(0).random(1_000_000)
    jobs = {
        "sorting rates of 1,000,000 values": lambda: sorting_rates(values),
        "Mushroom, resampling": lambda: fca.resample(context),
        "Mushroom, comparison": lambda: fca.compare_measures(study),
        **{
            f"Mushroom, {name} of 10,000 concepts": lambda name=name: fca.measure(concepts, name)
            for name in ("extensional_lstab", "log_robustness", "separation", "lift", "monte_carlo")
        },
    }
    for title, job in jobs.items():
        print(f"{title}: {timed(job)[1]:.3f} s", flush=True)


if __name__ == "__main__":
    main()
