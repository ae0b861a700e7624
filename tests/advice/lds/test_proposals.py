import random

import pytest

from kernelfit.v1 import advice_pb2, options_pb2
from kernelfit_service.advice.lds import propose
from kernelfit_service.advice.proposal import Context
from kernelfit_service.advice.search import advise
from tests.support.advice import advice_for
from tests.support.cpu import assert_equivalent
from tests.support.ir import canonical
from tests.support.lds import BARRIER, LOCAL, estimated_subject, load, module, store

GOAL = options_pb2.GOAL_LDS
LAUNCH = {"arguments": {1: 4096}}


def fill(base="@lds", count=1024):
    """Gives each dword a value of its own."""
    return f"""br label %fill
        fill:
        %slot = phi i32 [%x, %entry], [%following, %fill]
        %content = mul i32 %slot, 506952113
        {store("filled", "%slot", "%content", base)}
        %following = add i32 %slot, 64
        %more = icmp ult i32 %following, {count}
        br i1 %more, label %fill, label %body
        body:
        {BARRIER}"""


def output(name, slot, type="i32"):
    return f"""%{name}.out = getelementptr [64 x [4 x i32]], ptr addrspace(1) %out, i32 {slot}, i32 %x
        store {type} %{name}, ptr addrspace(1) %{name}.out, align 1"""


def rewrites(text, topic, target="gfx900"):
    ir = canonical(text)
    proposals = propose(Context(estimated_subject(ir, target), GOAL, ir))
    return ir, [proposal.apply() for proposal in proposals if proposal.topic == topic and not proposal.condition]


def branch(name, then, otherwise=""):
    """An `if` on which neighbouring lanes disagree."""
    return f"""%{name}.bit = and i32 %x, {1 << sum(map(ord, name)) % 3}
        %{name}.test = icmp eq i32 %{name}.bit, 0
        br i1 %{name}.test, label %{name}.then, label %{name}.else
        {name}.then:
        {then}
        br label %{name}.join
        {name}.else:
        {otherwise}
        br label %{name}.join
        {name}.join:"""


def random_branch(generator, number, base):
    """Its arms store to one address, to two, or not at all, and one may read back."""
    first = generator.randrange(8)
    second = generator.choice([first, first, generator.randrange(8)])
    then, otherwise = store(f"t{number}", first, "%i", base), store(f"e{number}", second, "%x", base)
    read = f"{load(f'r{number}', first, base)}\n{output(f'r{number}', number)}"
    elsewhere = f"%g{number} = add i32 %x, {number}\n{output(f'g{number}', number)}"
    arms = [(then, otherwise), (then, otherwise), (f"{then}\n{read}", otherwise), (then, ""), (elsewhere, "")]
    return branch(f"b{number}", *generator.choice([*arms, (elsewhere, "")]))


def random_kernel(generator):
    """Each work-item has 64 bytes of its own, and reaches them through pointers that may or may not coincide."""
    lines = [
        fill(),
        f"%own = getelementptr [16 x i32], {LOCAL} @lds, i32 %x",
        f"%small = and i32 %i, 3\n%near = getelementptr [2 x i32], {LOCAL} %own, i32 %small",
        f"%bit = and i32 %j, 1\n%half = getelementptr [8 x i32], {LOCAL} %own, i32 %bit",
    ]
    sizes = {"i8": 1, "half": 2, "i32": 4, "float": 4, "<2 x i16>": 4, "i64": 8, "<3 x i32>": 12}
    types, latest = generator.choice([["i32"], ["i32", "float", "i64"], list(sizes)]), {}
    bases = generator.choice([["%own"], ["%own"] * 6 + ["%near", "%half"], ["%near", "%half"]])
    branching = generator.choice([0, 0.3])
    for number in range(24):
        type = generator.choice(types)
        alignment = min(sizes[type], 4)
        offset = generator.randrange(0, 33 - sizes[type], alignment)
        place = {"base": generator.choice(bases), "type": type, "alignment": alignment, "step": "i8"}
        if generator.random() < branching:
            lines.append(random_branch(generator, number, generator.choice(bases)))
        elif type in latest and generator.random() < 0.4:
            lines.append(store(f"w{number}", offset, generator.choice(latest[type]), **place))
        else:
            lines += [load(f"v{number}", offset, **place), output(f"v{number}", number, type)]
            latest.setdefault(type, []).append(f"%v{number}")
    lines.append(BARRIER)
    for dword in range(16):
        lines += [
            load(f"end{dword}", dword, "%own").replace("load", "load volatile"),
            output(f"end{dword}", 24 + dword),
        ]
    return module("\n".join(lines))


@pytest.mark.parametrize("seed", range(3))
def test_fusing_random_accesses_keeps_their_meaning(seed):
    generator = random.Random(seed)
    kernels = [rewrites(random_kernel(generator), advice_pb2.ADVICE_TOPIC_LDS) for _ in range(6)]
    pairs = [(ir, rewritten) for ir, changed in kernels for rewritten in changed]
    assert len(pairs) >= 6
    for ir, rewritten in pairs:
        assert_equivalent(ir, rewritten, **LAUNCH)


def quad(base):
    reads = [f"{load(f'v{k}', k, '%row')}\n{output(f'v{k}', k)}" for k in range(4)]
    return module("\n".join([fill(base), f"%row = getelementptr [4 x i32], {LOCAL} {base}, i32 %x", *reads]))


def applied(text, topic=advice_pb2.ADVICE_TOPIC_LDS, launch=LAUNCH):
    outcome = advice_for(text, GOAL)
    assert_equivalent(canonical(text), outcome.rewritten, **launch)
    (item,) = (item for item in outcome.advice.items if item.topic == topic)
    assert item.decision == advice_pb2.DECISION_APPLIED
    return item


def test_a_static_array_is_aligned_with_no_promise():
    item = applied(quad("@lds"))
    assert (item.before.lds_instructions, item.after.lds_instructions) == (3, 2)


def test_a_local_argument_is_aligned_only_on_the_callers_promise():
    outcome = advice_for(quad("%arg"), GOAL)
    (item,) = outcome.advice.items
    assert (item.decision, item.after.lds_instructions) == (advice_pb2.DECISION_CONDITIONAL, 2)
    assert outcome.rewritten is None


def test_an_argument_whose_type_guarantees_alignment_needs_no_promise():
    item = applied(quad("%arg").replace("align 4 %arg", "align 16 %arg"))
    assert (item.before.lds_instructions, item.after.lds_instructions) == (3, 2)


def test_disguised_neighbours_get_one_base():
    lines = ["%even = and i32 %x, 62\n%odd = or i32 %x, 1", load("a", "%odd", "%arg"), load("b", "%even", "%arg")]
    item = applied(module("\n".join([fill("%arg"), *lines, output("a", 0), output("b", 1)])))
    assert (item.before.lds_instructions, item.after.lds_instructions) == (3, 2)


def test_a_fusion_is_made_although_the_counts_blame_another_group():
    missed = ["%even = and i32 %x, 62\n%odd = or i32 %x, 1", load("a", "%odd", "%arg"), load("b", "%even", "%arg")]
    fused = ["%twice = shl i32 %x, 1\n%next = add i32 %x, 3\n%far = mul i32 %next, 2"]
    fused += [load("c", "%twice", "%arg"), load("d", "%far", "%arg")]
    outputs = [output(name, slot) for slot, name in enumerate("abcd")]
    item = applied(module("\n".join([fill("%arg"), *missed, BARRIER, *fused, *outputs])))
    assert (item.summary, item.before.lds_instructions, item.after.lds_instructions) == (
        "Merge every group of LDS accesses",
        4,
        3,
    )


def test_stores_in_both_arms_of_branches_become_one_wide_store():
    lines = [fill(), f"%row = getelementptr [4 x i32], {LOCAL} @lds, i32 %x"]
    for k in range(4):
        lines.append(f"%again{k} = shl i32 %x, 2\n%index{k} = add i32 %again{k}, {k}")
        then = f"%g{k} = udiv i32 %i, {k + 3}\n{store(f't{k}', k, f'%g{k}', '%row')}"
        lines.append(branch(f"b{k}", then, store(f"e{k}", f"%index{k}", k)))
    text = module("\n".join([*lines, BARRIER, load("v", "%x"), output("v", 1)]))
    outcome = advice_for(text, GOAL)
    assert_equivalent(canonical(text), outcome.rewritten, **LAUNCH)
    # One each to fill and to read back.
    assert (outcome.advice.before.lds_instructions, outcome.advice.after.lds_instructions) == (2 + 8, 2 + 1)


def test_a_product_that_must_stay_in_lds_is_narrowed():
    read = load("v", "%product", "%middle").replace("getelementptr", "getelementptr inbounds")
    lines = [f"%middle = getelementptr i32, {LOCAL} @lds, i32 512", "%stride = sub i32 %s, 5"]
    lines += ["%product = mul nsw i32 %x, %stride", read, output("v", 0)]
    item = applied(module("\n".join([fill(), *lines])), advice_pb2.ADVICE_TOPIC_MULTIPLIES)
    assert item.after.full_multiplies == item.before.full_multiplies - 1


def test_a_product_that_another_term_may_cancel_is_narrowed_only_on_trust():
    lines = ["%product = mul nsw i32 %x, %s", "%index = add nsw i32 %product, %j", load("v", "%index"), output("v", 0)]
    (item,) = advice_for(module("\n".join([fill(), *lines])), GOAL).advice.items
    assert (item.topic, item.decision) == (advice_pb2.ADVICE_TOPIC_MULTIPLIES, advice_pb2.DECISION_CONDITIONAL)


def column_walk(*more):
    reads = [f"{load(f'v{k}', k, '%row')}\n{output(f'v{k}', slot)}" for slot, k in enumerate((0, 3, 31, 35))]
    lines = [fill(count=2112), f"%row = getelementptr [32 x i32], {LOCAL} @lds, i32 %x", *reads, *more]
    return module("\n".join(lines), array="[66 x [32 x i32]]")


def test_padding_and_swizzle_keep_the_meaning_and_remove_the_conflict():
    ir, changed = rewrites(column_walk(), advice_pb2.ADVICE_TOPIC_BANKS)
    assert len(changed) == 2
    for rewritten in changed:
        assert_equivalent(ir, rewritten, **LAUNCH)
    item = applied(column_walk(), advice_pb2.ADVICE_TOPIC_BANKS)
    assert (item.before.worst_bank_conflict, item.after.worst_bank_conflict) == (32, 1)


def test_two_arrays_with_equal_conflicts_are_both_repaired():
    other = [f"%far = getelementptr [32 x i32], {LOCAL} @more, i32 %x", store("w", 0, "%v0", "%far")]
    other += [BARRIER, load("u", 0, "%far"), output("u", 5)]
    text = "@more = internal addrspace(3) global [64 x [32 x i32]] poison\n" + column_walk(*other)
    items = [item for item in advice_for(text, GOAL).advice.items if item.topic == advice_pb2.ADVICE_TOPIC_BANKS]
    assert [item.after.worst_bank_conflict for item in items] == [32, 1]


@pytest.mark.parametrize(
    ("goal", "decision"), [(options_pb2.GOAL_BALANCED, "DECISION_APPLIED"), (GOAL, "DECISION_DECLINED")]
)
def test_padding_that_breaks_a_pair_is_worth_it_unless_instructions_are_the_goal(goal, decision):
    lines = ["%column = mul i32 %x, 32", store("a", "%x"), "%lower = add i32 %x, 256", store("b", "%lower", "%i")]
    text = module("\n".join([*lines, BARRIER, load("v", "%column"), output("v", 0)]), shape=(32, 1, 1))
    (item,) = advice_for(text, goal).advice.items
    assert (item.before.lds_instructions, item.after.lds_instructions, item.after.worst_bank_conflict) == (2, 3, 1)
    assert advice_pb2.Decision.Name(item.decision) == decision


@pytest.mark.parametrize(
    "use",
    [
        f"store {LOCAL} %row, ptr addrspace(1) %out",
        f"store i32 ptrtoint ({LOCAL} @lds to i32), ptr addrspace(1) %out",
        f"call void @llvm.memset.p3.i32({LOCAL} @lds, i8 0, i32 256, i1 false)",
        load("straddles", 31, "%row", type="<2 x i32>"),
    ],
)
def test_an_array_keeps_its_layout_if_any_use_would_not_follow(use):
    assert not rewrites(column_walk(use), advice_pb2.ADVICE_TOPIC_BANKS)[1]


def test_an_evergreen_pair_is_an_unverified_listing():
    subject = estimated_subject(module(f"{load('a', '%i')}\n{load('b', '%j')}"), "cypress")
    (item,) = advise(subject, GOAL, float("inf"), None).advice.items
    assert "LDS_READ2_RET" in item.listing
    assert item.decision != advice_pb2.DECISION_APPLIED
