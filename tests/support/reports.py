"""Reports written by hand, for the code that only reads them."""

import hashlib

from kernelfit.v1.report_pb2 import Report

# What a name could do to each format, if it were not kept as text.
HOSTILE = "</script><img src=x onerror=alert(1)> [a](http://x.test) @all #1 `|` \\| {0} \x1b[2J\u202e\n# h"


def entry(kernel="k", *, input="a.ll", target="gfx900", waves=8, scratch=0, vgprs=32, assumed=False, **fields):
    """A workgroup is four waves of 64, so there are as many workgroups as waves per SIMD."""
    report = Report(
        id=hashlib.sha256(f"{input} {kernel} {target} {fields.get('occurrence')}".encode()).hexdigest()[:20],
        input=input,
        kernel=kernel,
        target=target,
        origin="ORIGIN_COMPILED",
        compiler="LLVM 22",
        resources={"vector_registers": vgprs, "lds_bytes": 0, "scratch_bytes_per_lane": scratch, "wave_size": 64},
        launch={"workgroup_size": 256, "workgroup_size_source": f"LAUNCH_SOURCE_{'ASSUMED' if assumed else 'KERNEL'}"},
        occupancy={
            "workgroups_per_unit": waves,
            "waves_per_simd": waves,
            "threads_per_unit": waves * 256,
            "fraction": waves / 10,
            "limiters": ["LIMITER_VECTOR_REGISTERS"],
        },
    )
    report.MergeFrom(Report(**fields))
    return report


def instance(name, **fields):
    """A C++ kernel, whose symbol changes with any part of its name."""
    return entry("_Z" + hashlib.sha256(name.encode()).hexdigest()[:8], demangled_name=name, **fields)


def estimate(low, waves, high, **fields):
    occupancy = {"workgroups_per_unit_range": {"low": low, "high": high}}
    return entry(waves=waves, origin="ORIGIN_ESTIMATED", occupancy=occupancy, **fields)


def failure(kernel="", *, input="a.ll", target="", code="ERROR_CODE_INVALID_INPUT", message="it is broken"):
    return Report(input=input, kernel=kernel, target=target, error={"code": code, "message": message})


def hostile_entry(**fields):
    """Every string that a user's file can reach holds HOSTILE."""
    location = {"file": f"{HOSTILE}.cl", "line": 3}
    return entry(
        f"={HOSTILE}",
        input=f"@{HOSTILE}",
        location=location,
        compiler=HOSTILE,
        warnings=[HOSTILE],
        arrays={"arrays": [{"name": HOSTILE, "type": HOSTILE, "size_bytes": 64, "home": "ARRAY_HOME_SCRATCH"}]},
        pressure={"lines": [{"location": location, "vector_registers": 4}]},
        advice={"items": [{"summary": HOSTILE, "source_change": HOSTILE, "listing": f"```\n{HOSTILE}"}]},
        **fields,
    )
