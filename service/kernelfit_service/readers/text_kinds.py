"""Tells LLVM IR, AMDGPU assembly and OpenCL C from other text, by how the text begins."""

import re

_IR = re.compile(
    r"""(?:\s++|;[^\n]*+)*+
    (?:source_filename\s*+=|target\s++(?:triple|datalayout)\s*+=|module\s++asm\s
      |(?:define|declare)\s[^\n@]*+@|attributes\s++\#\d|[%@$!](?:[\w.$-]++|"[^"\n]*+")\s*+=\s*+[a-z!])""",
    re.VERBOSE,
)
_ASSEMBLY = re.compile(
    r"\n[ \t]*+\.(?:amdgcn_target|amdhsa_kernel|amdgpu_metadata|amdgpu_pal_metadata|amd_kernel_code_t"
    r"|section[ \t]++\"?\.AMDGPU\.)"
)
_DIRECTIVE_FIRST = re.compile(r"(?:\s++|(?:;|//|#)[^\n]*+|/\*.*?\*/)*+\.[a-z]", re.DOTALL)
TEXT_BUNDLE = re.compile(r"\s*+(?:;|#|//) __CLANG_OFFLOAD_BUNDLE____START__ ")

# Comments, strings of C, C++ and Python, and directives. An unclosed one runs to the end, so each is scanned once.
_NOT_CODE = re.compile(
    r'''//[^\n]*+ | /\*.*?(?:\*/|\Z) | """.*?(?:"""|\Z) | R"(\w{0,16})\(.*?(?:\)\1"|\Z)
      | "(?:[^"\\\n]|\\.)*+"? | ^[ \t]*+\#(?:[^\n\\]|\\.)*+''',
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_KERNEL = re.compile(r"\b(?:__)?kernel\s++(?:void\s++\w|__attribute__|__inline|inline\b)|\bvoid\s++(?:__)?kernel\s++\w")
_DECLARATION = re.compile(
    r"""(?:\s++|//[^\n]*+|/\*.*?\*/|\#(?:[^\n\\]|\\.)*+)*+
      (?:(?:typedef|struct|union|enum|static|extern|inline|const|constant|global|kernel|void|bool|unsigned
      |u?(?:char|short|int|long)\d*|(?:half|float|double)\d*|__\w++|\w+_t)\b|[A-Z][A-Z0-9_]++\s*+[\w(])""",
    re.VERBOSE | re.DOTALL,
)
_FOREIGN_HEADER = re.compile(r"#[ \t]*+include[ \t]*+<(?:metal_|hip/|cuda|CL/|stdio|vector|string|iostream)")


def is_llvm_ir(head: str) -> bool:
    return bool(_IR.match(head))


def is_assembly(head: str) -> bool:
    return bool(_ASSEMBLY.search("\n" + head))


def begins_as_assembly(head: str) -> bool:
    """False for a log into which a compiler has dumped assembly."""
    return bool(_DIRECTIVE_FIRST.match(head))


def begins_as_c(head: str) -> bool:
    return bool(_DECLARATION.match(head))


def defines_kernel(text: str) -> bool:
    """For text that begins as C: true for OpenCL C with a kernel, and false for a program that only quotes one."""
    if not _KERNEL.search(text) or _FOREIGN_HEADER.search(text):
        return False
    code = _NOT_CODE.sub(" ", text)
    return bool(_KERNEL.search(code) and code.rstrip().endswith(("}", ";", ")")))
