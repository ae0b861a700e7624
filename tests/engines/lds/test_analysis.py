import functools
import sys

import pytest

from kernelfit.v1 import lds_pb2 as pb
from kernelfit_service.engines.lds import analyze_lds
from tests.support.advice import subject_of
from tests.support.ir import canonical
from tests.support.jobs import analyze
from tests.support.lds import BARRIER, LOCAL, estimated_subject, load, module, section, store

TARGETS = ("gfx900", "gfx1100", "gfx600", "cypress")
STATIC = "local float p[1024], q[1024]; p[t] = x; barrier(1); q[t] = y; barrier(1);"
QUAD = "*out = {0}[4 * i] + {0}[4 * i + 1] + {0}[4 * i + 2] + {0}[4 * i + 3];"
# For each target: instructions as LLVM 22 compiles them, and as few as the encodings allow.
PATTERNS = {
    "v[i] = (float2)(x, y); v[256 + i] = (float2)(y, x); v[512 + i] = (float2)(x, x);": "2>2 2>2 3>3 6>3",
    "b[i] = x; b[i + 1] = y;": "1>1 1>1 2>2 2>1",
    "b[i] = x; b[i + 63] = y;": "1>1 1>1 2>2 2>1",
    "b[i] = x; b[i + 64] = y;": "1>1 1>1 2>2 2>2",
    "b[i] = x; b[j] = x * y; b[i + 1] = y;": "3>3 3>3 3>3 3>3",
    "*out = b[i] + b[i + 1];": "1>1 1>1 2>2 2>1",
    "*out = b[t] + b[t + 255];": "1>1 1>1 1>1 2>1",
    "*out = b[i] + b[i + 256];": "1>1 1>1 2>2 2>1",
    "*out = b[i] + b[i + 257];": "2>2 2>2 2>2 2>1",
    "*out = b[i + 1000] + b[i + 1001];": "1>1 1>1 2>2 2>1",
    "*out = b[i] + c[i];": "2>2 2>2 2>2 2>1",
    STATIC + "*out = p[i] + q[i];": "3>3 3>3 4>4 4>3",
    "*out = b[i] + b[i + s];": "2>2 2>2 2>2 2>1",
    "*out = b[i] + b[j];": "2>2 2>2 2>2 2>1",
    "*out = b[i * s] + b[i * s + j];": "2>2 2>2 2>2 2>1",
    "*out = b[t & ~1] + b[t | 1];": "2>1 2>1 2>1 2>1",
    "b[t] = x; if (j) *out = y; b[t + 1] = y;": "2>1 2>1 2>1 2>2",
    "b[t] = x; if (j) b[t + 1] = y;": "2>2 2>2 2>2 2>2",
    "b[t] = x; if (j) c[i] = y; b[t + 1] = y;": "3>3 3>3 3>3 3>3",
    "b[t] = x; if (j) barrier(1); b[t + 1] = y;": "2>2 2>2 2>2 2>2",
    "b[t] = x; if (j) { *out = y; return; } b[t + 1] = y;": "2>2 2>2 2>2 2>2",
    "b[t] = x; while (j--) out[j * s] = y; b[t + 1] = y;": "2>2 2>2 2>2 2>2",
    QUAD.format("b"): "2>2 2>2 4>4 4>2",
    STATIC + QUAD.format("p"): "3>2 3>2 5>3 5>3",
}


@functools.cache
def pattern_sections():
    parameters = (
        "global float *out, local float *b, local float *c, local float2 *v, int i, int j, int s, float x, float y"
    )
    source = "\n".join(
        f"kernel void k{number}({parameters}) {{ uint t = get_local_id(0); {body} }}"
        for number, body in enumerate(PATTERNS)
    )
    bodies = list(PATTERNS)
    return {
        (bodies[int(report.kernel[1:])], report.target): report.lds for report in analyze(source, *TARGETS, name="k.cl")
    }


@pytest.mark.needs("clang-22")
@pytest.mark.parametrize("body", PATTERNS)
def test_what_llvm_fuses_and_what_is_left(body):
    found = [pattern_sections()[body, target] for target in TARGETS]
    assert " ".join(f"{each.instructions}>{each.instructions_fused}" for each in found) == PATTERNS[body]
    for each in found:
        listed = sum(fusion.instructions_before - fusion.instructions_after for fusion in each.fusions)
        assert listed == each.instructions - each.instructions_fused


@pytest.mark.needs("clang-22")
@pytest.mark.parametrize(
    ("body", "target", "obstacle", "words"),
    [
        (
            "b[i] = x; b[j] = x * y; b[i + 1] = y;",
            "gfx900",
            pb.LDS_OBSTACLE_MAY_ALIAS,
            "may alias with the write at line 5",
        ),
        ("*out = b[i] + b[i + 257];", "gfx900", pb.LDS_OBSTACLE_OFFSET_OUT_OF_RANGE, "1028 bytes"),
        ("b[i] = x; b[i + 64] = y;", "cypress", pb.LDS_OBSTACLE_OFFSET_OUT_OF_RANGE, "256 bytes"),
        (QUAD.format("b"), "gfx900", pb.LDS_OBSTACLE_ALIGNMENT_UNKNOWN, "b is only known to be 4-byte aligned"),
        ("*out = b[i] + b[i + s];", "gfx900", pb.LDS_OBSTACLE_RUNTIME_DISTANCE, "run time"),
        ("*out = b[i] + b[i + 256];", "gfx600", pb.LDS_OBSTACLE_BASE_MAY_BE_NEGATIVE, "negative"),
    ],
)
def test_a_near_miss_has_a_reason_and_a_change(body, target, obstacle, words):
    (miss,) = (miss for miss in pattern_sections()[body, target].near_misses if miss.obstacle == obstacle)
    assert words in miss.reason
    assert miss.change
    assert [place.line for place in miss.locations] == [list(PATTERNS).index(body) + 1]


@pytest.mark.parametrize(
    ("between", "pairs"),
    [
        ("", True),
        (store("far", 5, base="%first"), True),
        (store("odd", "%j", base="%second", step="[2 x i32]"), True),
        (store("other", "%j", base="%arg"), True),
        ("store i32 0, ptr addrspace(1) %out", True),
        (store("any", "%j"), False),
        (load("same", 0, base="%first"), False),
        (BARRIER, False),
        ("fence seq_cst", False),
        (f"%old = atomicrmw add {LOCAL} %arg, i32 1 monotonic", False),
        (f"%seen = load volatile i32, {LOCAL} %arg", False),
        ("%flat = inttoptr i32 %j to ptr\nstore i32 0, ptr %flat", False),
        (f"call void @llvm.memset.p3.i32({LOCAL} @lds, i8 0, i32 %j, i1 false)", False),
    ],
)
def test_what_a_write_can_move_across(between, pairs):
    start = f"%first = getelementptr [2 x i32], {LOCAL} @lds, i32 %i\n%second = getelementptr i32, {LOCAL} @lds, i32 1"
    found = section(start, store("a", 0, base="%first"), between, store("b", 2, base="%first"), target="cypress")
    assert found.instructions - found.instructions_fused == pairs
    if not pairs and "%same" not in between:
        assert {miss.obstacle for miss in found.near_misses} & {pb.LDS_OBSTACLE_ORDERING, pb.LDS_OBSTACLE_MAY_ALIAS}


def test_two_writes_to_one_address_never_pair():
    assert section(store("a", "%i"), store("b", "%i"), target="cypress").instructions_fused == 2


def test_the_best_set_is_not_that_of_neighbours_in_program_order():
    writes = [store(f"w{dword}", dword) for dword in (60, 100, 0, 160)]
    assert section(*writes, target="cypress").instructions_fused == 2


@pytest.mark.parametrize(
    ("target", "dwords", "instruction"),
    [("gfx900", 4, "ds_read_b128"), ("gfx1100", 3, "ds_load_b96"), ("gfx600", 4, "ds_read2_b64")],
)
def test_wide_accesses_by_family(target, dwords, instruction):
    row = f"%row = getelementptr [4 x i32], {LOCAL} @lds, i32 %x"
    found = section(row, *(load(f"v{k}", k, base="%row") for k in range(dwords)), target=target)
    assert [fusion.instruction for fusion in found.fusions] == [instruction]


@pytest.mark.parametrize("target", ["gfx600", "gfx803", "gfx900", "gfx1010", "gfx1030"])
@pytest.mark.parametrize(("type", "alignment"), [("i64", 2), ("<3 x i32>", 8), ("<4 x i32>", 2), ("<4 x i32>", 16)])
def test_the_model_of_one_access_agrees_with_llvm(target, type, alignment):
    value = f"%v = load {type}, {LOCAL} %p, align {alignment}\nstore {type} %v, ptr addrspace(1) %out"
    text = canonical(module(f"%p = getelementptr i8, {LOCAL} @lds, i32 %x\n{value}"))
    modelled, real = analyze_lds(estimated_subject(text, target)), analyze_lds(subject_of(text, target))
    assert (modelled.instructions, modelled.instructions_estimated) == (real.instructions, True)
    assert not real.instructions_estimated


@pytest.mark.parametrize(("registers", "fused"), [(40, 1), (64, 2)])
def test_a_wider_read_needs_room_for_its_registers(registers, fused):
    lines = [f"%row = getelementptr [4 x i32], {LOCAL} @lds, i32 %x"]
    for k in range(4):
        lines += [load(f"v{k}", k, base="%row"), f"%use{k} = add i32 %v{k}, %i"]
    found = analyze_lds(estimated_subject(module("\n".join(lines), shape=(256, 1, 1)), vector_registers=registers))
    assert (found.instructions, found.instructions_fused) == (2, fused)
    assert [miss.obstacle for miss in found.near_misses] == [pb.LDS_OBSTACLE_REGISTER_PRESSURE] * (fused - 1)


def test_an_access_is_listed_with_its_address_width_and_proved_alignment():
    (access,) = section("%index = shl i32 %x, 2\n%next = or i32 %index, 2", load("v", "%next")).accesses
    assert (access.array, access.address, access.width_bytes, access.alignment_bytes) == ("lds", "16*tid.x + 8", 4, 8)


def test_mali_has_no_lds():
    found = section(load("a", 0), load("b", 1), target="mali-g76")
    assert "system memory" in found.notes[0]
    assert not found.HasField("instructions")
    assert not found.fusions


def test_a_kernel_with_no_access_has_a_known_zero():
    found = section("store i32 0, ptr addrspace(1) %out")
    assert (found.HasField("instructions"), found.instructions, found.worst_bank_conflict) == (True, 0, 1)


@pytest.mark.parametrize("target", ["gfx900", "cypress"])
def test_work_grows_with_the_block_and_the_report_does_not(target):
    def calls(count):
        lines = [f"%row = getelementptr i32, {LOCAL} @lds, i32 %x"]
        lines += [(load if k % 3 else store)(f"v{k}", 5 * k, base="%row") for k in range(count)]
        subject, events = estimated_subject(module("\n".join(lines)), target), []
        sys.setprofile(lambda *_: events.append(None))
        try:
            found = analyze_lds(subject)
        finally:
            sys.setprofile(None)
        assert (len(found.accesses), found.accesses_omitted) == (64, count - 64)
        return len(events)

    assert calls(1000) <= 13 * calls(100)


UNUSUAL = {
    "a struct": load("v", "%x", type="{i8, i32}"),
    "an empty struct": load("v", "%x", type="{}"),
    "a boolean": load("v", "%x", type="i1", alignment=1) + "\n" + store("w", "%x", "true", type="i1"),
    "three bytes": load("v", "%x", type="i24", alignment=1),
    "a pointer": load("p", "%x", type=LOCAL) + "\n" + load("v", 1, base="%p"),
    "a huge vector": load("v", "%x", type="<4096 x i32>"),
    "a narrow index": f"%n = trunc i32 %x to i8\n%p = getelementptr i32, {LOCAL} @lds, i8 %n\n" + load("v", 0, "%p"),
    "a wide index": f"%n = zext i32 %x to i128\n%p = getelementptr i32, {LOCAL} @lds, i128 %n\n" + load("v", 0, "%p"),
    "a null base": load("v", "%x", base="null"),
    "a poison index": load("v", "poison"),
    "an integer address": f"%p = inttoptr i32 %x to {LOCAL}\n" + load("v", 0, "%p"),
    "a choice of arrays": f"%c = icmp eq i32 %x, %i\n%p = select i1 %c, {LOCAL} @lds, {LOCAL} %arg\n"
    + load("v", 0, "%p"),
    "a flat pointer": f"%p = addrspacecast {LOCAL} @lds to ptr\n%v = load i32, ptr %p",
    "a constant flat pointer": f"%v = load i32, ptr addrspacecast ({LOCAL} @lds to ptr)",
    "a vector of pointers": f"%ps = getelementptr i32, {LOCAL} @lds, <2 x i32> <i32 0, i32 9>\n"
    f"%p = extractelement <2 x {LOCAL}> %ps, i32 %x\n" + load("v", 0, "%p"),
    "a vector index": "%t = insertelement <2 x i32> poison, i32 %x, i32 0\n%n = bitcast <2 x i32> %t to i64\n"
    "%m = trunc i64 %n to i32\n" + load("v", "%m"),
    "a copy": f"call void @llvm.memcpy.p3.p3.i32({LOCAL} @lds, {LOCAL} %arg, i32 40, i1 false)",
    "an exchange": f"%v = cmpxchg {LOCAL} @lds, i32 %x, i32 %i monotonic monotonic",
}


@pytest.mark.parametrize("target", ["gfx900", "cypress"])
@pytest.mark.parametrize("kind", UNUSUAL)
def test_unusual_accesses_are_listed(kind, target):
    found = section(UNUSUAL[kind], load("last", "%x"), target=target)
    assert len(found.accesses) >= 2
    assert 1 <= found.instructions_fused <= found.instructions
    assert all(access.HasField("bank_conflict") or access.bank_conflict_unknown_reason for access in found.accesses)


def test_a_callee_counts_and_its_pointer_is_unknown():
    callee = f"define internal i32 @peek({LOCAL} %p) noinline {{\n{load('v', 0, '%p')}\nret i32 %v\n}}"
    call = f"%v = call i32 @peek({LOCAL} %first)\nstore i32 %v, ptr addrspace(1) %out"
    text = module(f"%first = getelementptr i32, {LOCAL} @lds, i32 %x\n{store('w', '%x')}\n{call}") + callee
    found = analyze_lds(subject_of(canonical(text)))
    assert (found.instructions, found.unknown_bank_conflicts) == (2, 1)
    assert not found.HasField("worst_bank_conflict")


def test_a_pointer_that_is_computed_from_an_address_may_alias_its_array():
    computed = f"inttoptr (i32 add (i32 ptrtoint ({LOCAL} @lds to i32), i32 4) to {LOCAL})"
    found = section(store("a", 1), store("between", 0, base=computed), store("b", 2), target="cypress")
    assert found.instructions_fused == 3


def test_an_odd_distance_is_not_called_out_of_range():
    reads = [load(f"v{offset}", offset, "%row", alignment=2, step="i8") for offset in (0, 34)]
    (miss,) = section(f"%row = getelementptr i16, {LOCAL} @lds, i32 %x", *reads).near_misses
    assert (miss.obstacle, miss.reason[:24]) == (pb.LDS_OBSTACLE_ALIGNMENT_UNKNOWN, "they are 34 bytes apart,")


@pytest.mark.parametrize(("pointer", "is_known"), [("%cast", True), ("%either", False)])
def test_a_generic_pointer_that_may_lead_into_lds_leaves_the_worst_conflict_unknown(pointer, is_known):
    found = section(
        f"%cast = addrspacecast {LOCAL} @lds to ptr\n%far = addrspacecast ptr addrspace(1) %out to ptr",
        "%test = icmp eq i32 %i, 0\n%either = select i1 %test, ptr %cast, ptr %far",
        f"%at = getelementptr i32, ptr {pointer}, i32 %x\nstore i32 %x, ptr %at",
    )
    assert found.HasField("worst_bank_conflict") == is_known
