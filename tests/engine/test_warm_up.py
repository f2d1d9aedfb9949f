import pkgutil
from importlib import import_module

import fcastudio as fca
from fcastudio.engine import enumeration, stability
from fcastudio.engine.warm_up import warm_up
from tests.reference import awkward_contexts


def test_no_job_needs_a_second_signature_of_a_warmed_up_kernel():
    warm_up()
    for context in awkward_contexts().values():
        fca.concepts(context, 2)
        fca.score(context, fca.lattice(context).intents, precision=1)
        fca.stable_concepts(context, 1, 5, effort=2)
    packages = (enumeration, import_module("fcastudio.engine.lattice"), stability)
    names = [
        info.name
        for package in packages
        for info in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    ]
    compiled = [
        value._target()
        for name in names
        for value in vars(import_module(name)).values()
        if hasattr(value, "_target")
    ]
    kernels = {each for each in compiled if getattr(each, "targetoptions", {}).get("nogil")}
    assert len(kernels) >= 7 and all(len(kernel.signatures) == 1 for kernel in kernels)
