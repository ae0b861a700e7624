"""Runs a ported kernel in this process. Each work-item is a coroutine of the C library, on a stack of its own."""

import ctypes
import itertools
import mmap
import pickle
import platform
import random
import signal
import struct
import sys

import llvmlite.binding as llvm
import numpy as np

from tests.support import cpu_port as words
from tests.support.cpu_port import CONTEXT_BYTES, LDS_BYTES, port

BUFFER_WORDS = 1 << 14
DYNAMIC_LDS_BYTES = 1 << 15
_STACK_BYTES = 1 << 19
_TIME_LIMIT_SECONDS = 120
# MAP_32BIT: LDS addresses then survive a round trip through a 32-bit integer.
_LOW_ADDRESSES = 0x40 if platform.machine() == "x86_64" else 0
_SCALARS = {"i8": "u1", "i16": "u2", "i32": "u4", "i64": "u8", "half": "f2", "float": "f4", "double": "f8"}
_FAULTS = {
    words.MISALIGNED: "an LDS access is less aligned than it claims",
    words.OUTSIDE_LDS: "an LDS access is outside every LDS variable",
}
_LIBC = ctypes.CDLL(None)


def _memory(size, flags=0):
    return np.frombuffer(mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS | flags), np.uint8)


class _Lds:
    """Gives each variable no more alignment than it declares, and leaves a gap after it."""

    def __init__(self):
        self.bytes = _memory(LDS_BYTES, _LOW_ADDRESSES)
        self.owned = np.zeros(LDS_BYTES, np.uint8)
        self.end = 0

    def allocate(self, size, alignment):
        start = (self.end // 4096 + 2) * 4096 + alignment
        self.end = start + (size or DYNAMIC_LDS_BYTES)
        self.owned[start : self.end] = 1
        return self.bytes.ctypes.data + start


def serve():
    """Answer each pickled launch on standard input with its buffers or its exception."""
    while sys.stdin.buffer.peek(1):
        launch = pickle.load(sys.stdin.buffer)
        signal.alarm(_TIME_LIMIT_SECONDS)
        try:
            answer = _execute(*launch)
        except (AssertionError, RuntimeError, ValueError) as error:
            answer = error
        signal.alarm(0)
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _execute(ir, kernel, workgroup, groups, arguments, seed):
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_default_triple().create_target_machine(opt=0, jit=True)
    ported = port(ir, kernel, machine)
    lds = _Lds()
    slots, buffers = _bind(ported.parameters, arguments, lds, np.random.default_rng(seed))
    for name, (size, alignment) in ported.lds.items():
        llvm.add_symbol(name, lds.allocate(size, alignment))

    totals = [size * count for size, count in zip(workgroup, groups, strict=True)]
    implicit = np.frombuffer(struct.pack("<3I3H46xH190x", *groups, *workgroup, 3), np.uint8)
    packet = np.frombuffer(struct.pack("<2x4H2x3I40x", 3, *workgroup, *totals), np.uint8)
    state = np.zeros(words.WORDS, np.uint64)
    state[words.LOCAL_SIZE : words.LOCAL_SIZE + 9] = [*workgroup, *groups, *totals]
    state[words.IMPLICIT_ARGUMENTS], state[words.DISPATCH_PACKET] = implicit.ctypes.data, packet.ctypes.data
    state[words.LDS_START], state[words.LDS_OWNERS] = lds.bytes.ctypes.data, lds.owned.ctypes.data
    llvm.add_symbol("cpu_state", state.ctypes.data)
    llvm.add_symbol("cpu_arguments", slots.ctypes.data)

    with llvm.create_mcjit_compiler(ported.module, machine) as engine:
        engine.finalize_object()
        order = random.Random(seed)
        for group in itertools.product(*map(range, groups)):
            lds.bytes[: lds.end] = 0x5A
            _run_workgroup(engine.get_function_address("cpu_entry"), state, group, workgroup, order)
    return {index: buffer.copy() for index, buffer in buffers.items()}


def _bind(parameters, given, lds, generator):
    slots = np.zeros((len(parameters) + 1, 64), np.uint8)
    buffers = {}
    for index, parameter in enumerate(parameters):
        if parameter.is_local:
            value = np.uint64(lds.allocate(given.get(index, 0), parameter.alignment))
        elif parameter.type.startswith("ptr"):
            data = given[index] if index in given else generator.uniform(-8, 8, BUFFER_WORDS).astype(np.float32)
            buffers[index] = _memory(data.nbytes).view(data.dtype)
            buffers[index][:] = data.ravel()
            value = np.uint64(buffers[index].ctypes.data)
        else:
            lanes, _, scalar = parameter.type.strip("<>").rpartition(" x ")
            value = np.array(given.get(index, generator.uniform(1, 9, int(lanes or 1))), _SCALARS[scalar])
        slots[index, : value.nbytes] = list(value.tobytes())
    return slots, buffers


def _run_workgroup(entry, state, group, workgroup, order):
    items = list(itertools.product(*map(range, workgroup)))
    memory = _memory((1 + len(items)) * _STACK_BYTES)
    scheduler = ctypes.c_void_p(memory.ctypes.data)
    state[words.SCHEDULER_CONTEXT] = scheduler.value
    running = []
    for number, item in enumerate(items):
        context = ctypes.c_void_p(scheduler.value + (1 + number) * _STACK_BYTES)
        _LIBC.getcontext(context)
        # ucontext_t starts with its flags, its link, and the stack's address, flags and size.
        head = (ctypes.c_uint64 * 5).from_address(context.value)
        head[1:5] = 0, context.value + CONTEXT_BYTES, 0, _STACK_BYTES - CONTEXT_BYTES
        _LIBC.makecontext(context, ctypes.c_void_p(entry), 0)
        position = [g * size + i for g, size, i in zip(group, workgroup, item, strict=True)]
        running.append((context, np.array([*item, *group, *position], np.uint64)))

    waiting = []
    while running:
        turn = order.randrange(len(running))
        context, ids = running[turn]
        state[: len(ids)], state[words.OWN_CONTEXT] = ids, context.value
        _LIBC.swapcontext(scheduler, context)
        status = int(state[words.STATUS])
        if status in _FAULTS:
            raise AssertionError(f"{_FAULTS[status]} (work-item {ids[:3].tolist()})")
        if status == words.AT_BARRIER:
            waiting.append(running.pop(turn))
        elif status == words.FINISHED:
            running.pop(turn)
        if not running:
            running, waiting = waiting, []


if __name__ == "__main__":
    serve()
