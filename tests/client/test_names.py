import pytest

from kernelfit.names import bare_name, matches_kernel, matches_target, split_template


@pytest.mark.parametrize(
    ("demangled", "bare"),
    [
        ("plain", "plain"),
        ("void ns::gemm<float, 4>(float const*, int)", "ns::gemm<float, 4>"),
        ("(anonymous namespace)::scan(int*)", "(anonymous namespace)::scan"),
        ("void apply<&(op(float))>(void (*)(int))", "apply<&(op(float))>"),
        ("void mul<(ggml_type)2>(int) (.intern.abc)", "mul<(ggml_type)2>"),
    ],
)
def test_bare_name(demangled, bare):
    assert bare_name(demangled) == bare


def test_only_outer_template_arguments_are_split():
    assert split_template("a<b<1, 2>, (t)3>::run<f(int, int)>") == ("a::run", ("b<1, 2>", "(t)3", "f(int, int)"))


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("_Z1k*", True),
        ("k<int [4]>", True),
        ("void k<*>(int)", True),
        ("k<int [?]>", True),
        ("k", False),
        ("K*", False),
    ],
)
def test_patterns_match_a_whole_name_and_take_brackets_literally(pattern, expected):
    assert matches_kernel(pattern, "_Z1kIA4_iEvi", "void k<int [4]>(int)") is expected


def test_a_target_matches_with_any_features_and_in_any_case():
    assert matches_target("GFX90A", "gfx90a:xnack-")
    assert not matches_target("gfx90a:xnack+", "gfx90a:xnack-")
    assert not matches_target("gfx90", "gfx900")
