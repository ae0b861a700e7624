"""Runs GPU kernels on the CPU with LLVM's JIT, to prove that a rewrite keeps their meaning.

Work-item IDs, LDS and barriers are emulated; images and most cross-lane operations are not. Work-items take turns in
random order at each barrier and LDS store. Every LDS load and store is checked for bounds and declared alignment.
A work-item's n-th `readfirstlane` gives the value of the first in its workgroup to make an n-th call.
"""

import atexit
import functools
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np


@functools.cache
def _process():
    """A wrong rewrite may crash or hang, which must fail one test only."""
    command = [sys.executable, "-m", "tests.support.cpu_machine"]
    process = subprocess.Popen(command, cwd=Path(__file__).parents[2], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    atexit.register(process.communicate)
    return process


def run(ir, *, kernel=None, workgroup=(64,), groups=(2,), arguments=None, seed=0):
    """Launch `kernel`, or the module's only one, and return each global buffer by its parameter's position.

    `arguments` maps positions to a NumPy array for a buffer, a size in bytes for a `local` pointer, or a number. The
    rest are random: buffers of 16,384 floats between -8 and 8, whose low bits serve as integers; numbers from 1 to 8.
    """
    shape, counts = (*workgroup, 1, 1)[:3], (*groups, 1, 1)[:3]
    process = _process()
    process.stdin.write(pickle.dumps((ir, kernel, shape, counts, arguments or {}, seed)))
    process.stdin.flush()
    try:
        answer = pickle.load(process.stdout)
    except EOFError:
        _process.cache_clear()
        raise AssertionError(f"the kernel crashed or hung: exit status {process.wait()}") from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def assert_equivalent(original, rewritten, *, seeds=(0, 1), **launch):
    """Both modules leave the same bits in every buffer. `launch` is as for `run`."""
    for seed in seeds:
        expected, found = run(original, seed=seed, **launch), run(rewritten, seed=seed, **launch)
        for position, buffer in expected.items():
            wrong = np.flatnonzero(buffer.view(np.uint8) != found[position].view(np.uint8))
            assert not wrong.size, f"buffer {position} differs in {wrong.size} bytes from byte {wrong[0]} (seed {seed})"
