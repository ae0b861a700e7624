import itertools
import random

import pytest

from kernelfit_cli.abbreviation import abbreviate

TENSILE = "Cijk_Ailk_Bljk_HHS_BH_MT{}_MI32x32x8x1_SN_1LDSB0_APM1_ABV0_ACED0_AF0EM1_GSU{}_ISA90a_IU1_K1_KLA_WS64_WGM8"
TEMPLATE = "ck::kernel_gemm<ck::Tuple<float, float>, ck::Layout<ck::RowMajor>, {}, ck::PassThrough, {}, ck::Default>"


@pytest.mark.parametrize("pattern", [TENSILE, TEMPLATE])
def test_what_differs_in_the_middle_is_shown(pattern):
    parts = {pattern.format(tile, split): (tile, split) for tile in ("64x64", "128x32") for split in ("3", "7")}
    for name, short in abbreviate(parts, 30).items():
        assert short.startswith(name[:4])
        assert all(part in short for part in parts[name])


def test_a_kernel_is_shortened_alike_in_each_input_and_the_input_stays_whole():
    kernels = [TEMPLATE.format(tile, 3) for tile in (64, 128)]
    short = abbreviate([f"{kernel} in {source}" for kernel in kernels for source in ("a.ll", "librocblas.so")], 78)
    for kernel in kernels:
        assert (
            short[f"{kernel} in a.ll"].replace(" in a.ll", " in librocblas.so") == short[f"{kernel} in librocblas.so"]
        )


def test_long_words_give_way_before_a_short_one_that_differs():
    parts = itertools.product(["char", "half"], ["uniform_distribution", "log_normal_distribution"], ["a", "b"])
    names = {
        f"generate<{kind}, {law}<{kind}>>({letter}_philox4x32_10_device_engine)": kind for kind, law, letter in parts
    }
    for name, short in abbreviate(names, 50).items():
        assert names[name] in short
        assert "#" not in short


def test_a_name_that_fits_is_left_alone():
    assert abbreviate(["short", "x" * 50], 20)["short"] == "short"


def test_any_names_stay_distinct_and_within_the_width():
    chance = random.Random(3)
    words = ["gemm", "float", "x" * 45, "x" * 44 + "y", "_", "<", ">", ", ", "::", "1", "12", "é", "(", ")", " in "]
    for _ in range(300):
        start = chance.choices(words, k=chance.randrange(12))
        names = {"".join(start + chance.choices(words, k=chance.randrange(8))) for _ in range(12)}
        width = chance.randint(12, 60)
        short = abbreviate(names, width)
        assert len(set(short.values())) == len(names)
        assert max(map(len, short.values())) <= width
