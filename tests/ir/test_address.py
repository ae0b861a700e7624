import random

import pytest

from kernelfit_service.ir.address import Addresses, AtomKind
from kernelfit_service.ir.address_congruences import Congruences
from tests.support.ir import read_kernel, value_named
from tests.support.lds import LOCAL, Expressions, module, signed


def analysed(body):
    kernel = read_kernel(module(body))
    return Addresses(kernel), lambda name: value_named(kernel, name).id


@pytest.mark.parametrize("seed", range(4))
def test_every_fact_holds_on_concrete_numbers(seed):
    generator = random.Random(seed)
    for _ in range(40):
        expressions = Expressions(generator, ["%i", "%j", "%x"], 12)
        addresses, named = analysed(str(expressions))
        congruences = Congruences(addresses.ranges)
        for _ in range(12):
            wide = generator.choice([generator.randint(-9, 9), signed(generator.getrandbits(32)), 2**31 - 1, -(2**31)])
            numbers = expressions.evaluate(
                {"%i": wide, "%j": generator.randint(-99, 99), "%x": generator.randrange(64)}
            )
            for name, *_ in expressions.steps:
                number, bits, address = numbers[name], addresses.ranges.of(named(name)), addresses.of(named(name))
                assert bits.low <= number <= bits.high, expressions
                assert (number & bits.zeros, number & bits.ones) == (0, bits.ones), expressions
                modulus, residue = congruences.of(named(name))
                assert (number % modulus if modulus else number) == residue, expressions
                atoms = [(addresses.atoms[index], scale) for index, scale in address.terms]
                total = sum((numbers[addresses.kernel.values[a.value].text] & a.mask) * scale for a, scale in atoms)
                assert signed(total + address.constant) == number, expressions


def test_an_even_and_an_odd_index_are_neighbours():
    addresses, named = analysed("%even = and i32 %x, 1022\n%odd = or i32 %x, 1")
    even, odd = addresses.of(named("%even")), addresses.of(named("%odd"))
    assert (odd.terms, odd.constant - even.constant) == (even.terms, 1)


def test_an_address_splits_into_base_lane_term_uniform_term_and_constant():
    addresses, named = analysed(f"""
        %row = add i32 %i, 2
        %at = getelementptr [33 x i32], {LOCAL} @lds, i32 %row, i32 %x""")
    address = addresses.of(named("%at"))
    assert (addresses.variable(address).symbol, address.constant) == ("@lds", 264)
    assert {scale: addresses.is_uniform(atom, 0) for atom, scale in address.terms} == {132: True, 4: False}


def loop(test, limit="%n"):
    return f"""
        %masked = and i32 %i, 15
        %n = add i32 %masked, 4
        br label %loop
        loop:
        %k = phi i32 [1, %entry], [%next, %loop]
        %p = phi {LOCAL} [@lds, %entry], [%q, %loop]
        %q = getelementptr i8, {LOCAL} %p, i32 24
        %next = add nsw i32 %k, 3
        %again = icmp {test} i32 %next, {limit}
        br i1 %again, label %loop, label %done
        done:"""


@pytest.mark.parametrize(("test", "limit", "high"), [("slt", "%n", 18), ("ule", "%n", 19), ("slt", "30", 28)])
def test_a_counter_is_bounded_by_its_exit_test(test, limit, high):
    addresses, named = analysed(loop(test, limit))
    bits = addresses.ranges.of(named("%k"))
    assert (bits.low, bits.high) == (1, high)
    assert Congruences(addresses.ranges).of(named("%k")) == (3, 1)


def test_a_counter_that_can_step_over_its_limit_is_unbounded():
    addresses, named = analysed(loop("ne"))
    assert addresses.ranges.of(named("%k")).high > 2**30


def test_a_pointer_that_a_loop_advances_keeps_its_base():
    addresses, named = analysed(loop("slt"))
    address = addresses.of(named("%q"))
    ((atom, scale),) = address.terms
    assert (addresses.variable(address).symbol, addresses.atoms[atom].kind) == ("@lds", AtomKind.ITERATION)
    assert (scale, address.constant, addresses.stride(address.terms)) == (24, 24, 8)


def test_a_long_chain_needs_no_recursion():
    steps = "\n".join(f"%v{step + 1} = add i32 %v{step}, 1" for step in range(3000))
    addresses, named = analysed(f"%v0 = add i32 %x, 0\n{steps}")
    assert addresses.of(named("%v3000")).constant == 3000
    assert addresses.ranges.of(named("%v3000")).high == 3063
