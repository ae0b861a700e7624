"""Cuts a module into the smallest parts for which the back end gives the same figures as for the whole.

A part holds nothing of other kernels, and has its own numbering, so editing one kernel leaves the others' text alone.
"""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from kernelfit_service.llvm_text import syntax
from kernelfit_service.llvm_text.module import Module, closure, render

_NUMBERED = re.compile(rf"!\d+|#\d+|{syntax.STRING}")
_GLOBAL = re.compile(rf"@{syntax.NAME}")
_CALL = re.compile(rf"^  (?:%{syntax.NAME} = )?(\w*tail )?call [^@\n]*?([%@]{syntax.NAME})\(", re.MULTILINE)
_INDIRECT_CALL = re.compile(rf" call [^@\n]*?%{syntax.NAME}\(")
_LDS_VARIABLE = re.compile(rf'@{syntax.NAME} = [^"\n]*?addrspace\(3\) (?:externally_initialized )?(?:global|constant) ')
# These tie debug information to the whole source file. Neither the back end nor the engines read them.
_WHOLE_FILE_FIELDS = re.compile(
    r', (?:(?:enums|retainedTypes|globals|imports|macros): !\d+|checksumkind: \w+, checksum: "\w+")'
)
# Some tens of milliseconds of compiling.
_CHEAP_CALLEE_CHARACTERS = 50_000


@dataclass(frozen=True)
class Part:
    # Symbols, with their "@".
    kernels: tuple[str, ...]
    ir: str


class Splitter:
    def __init__(self, module: Module) -> None:
        self._module = module
        for key, text in module.entities.items():
            if key.startswith("!") and ("!DICompileUnit(" in text or "!DIFile(" in text):
                module.entities[key] = _WHOLE_FILE_FIELDS.sub("", text)
        self._references = functools.cache(module.references)
        self._pins = functools.cache(self._find_pins)
        self._positions = {key: position for position, key in enumerate(module.entities)}
        self._shared = [key for key in module.entities if self._is_shared(key)]

    def split(self, kernels: list[str]) -> list[Part]:
        """Kernels whose figures depend on the rest of the module stay together, in the last part."""
        alone = [kernel for kernel in kernels if self._stands_alone(kernel)]
        parts = [self.part(group) for group in self._grouped_by_large_callees(alone)]
        if entangled := sorted(set(kernels) - set(alone), key=self._positions.__getitem__):
            leaves = {kernel for kernel in alone if self._functions(kernel) == [kernel]}
            rest = [key for key in self._module.entities if key.startswith("@") and key not in leaves]
            parts.append(Part(tuple(entangled), self.part(rest).ir))
        return parts

    def part(self, roots: list[str]) -> Part:
        keys = closure([*roots, *self._shared], self._references)
        numbers: dict[str, str] = {}
        for sigil in "!#":
            numbered = [key for key in keys if key[0] == sigil and key[1:].isdigit()]
            numbers |= {key: f"{sigil}{number}" for number, key in enumerate(numbered)}

        def renumber(match: re.Match[str]) -> str:
            return numbers.get(match[0], match[0])

        # Functions and variables keep their order, which decides the order of compiling and LDS layout.
        ordered = sorted((key for key in keys if key not in numbers), key=self._positions.__getitem__)
        entities = ((key, _NUMBERED.sub(renumber, self._module.entities[key])) for key in (*ordered, *numbers))
        header = (line for line in self._module.header if not line.startswith("source_filename"))
        return Part(tuple(roots), render(header, entities))

    def part_for(self, kernel_name: str) -> Part:
        return self.part([self._symbols_by_name[kernel_name]])

    def symbols(self, kernel: str) -> list[str]:
        """The functions and variables that a kernel can reach, itself first."""
        return closure([kernel], self._named_symbols)

    def undefined_callees(self, kernel: str) -> list[str]:
        entities = self._module.entities
        declared = (key for key in self.symbols(kernel) if entities[key].startswith("declare "))
        return [syntax.plain_name(key) for key in declared if not key.startswith("@llvm.")]

    def _grouped_by_large_callees(self, kernels: list[str]) -> list[list[str]]:
        """Each part compiles its callees anew, which must not cost more than splitting saves."""
        links: dict[str, list[str]] = defaultdict(list)
        for kernel in kernels:
            callees = self._functions(kernel)[1:]
            size = sum(len(self._module.entities[callee]) for callee in callees)
            if size > max(_CHEAP_CALLEE_CHARACTERS, len(self._module.entities[kernel]) // 4):
                links[kernel] = callees
                for callee in callees:
                    links[callee].append(kernel)
        groups = []
        waiting = set(kernels)
        for kernel in kernels:
            if kernel in waiting:
                groups.append([key for key in closure([kernel], links.__getitem__) if key in waiting])
                waiting.difference_update(groups[-1])
        return groups

    def _is_shared(self, key: str) -> bool:
        """Named metadata, such as the module's flags, belongs in every part, unless it lists kernels."""
        is_named_metadata = key.startswith("!") and not key[1:].isdigit()
        return is_named_metadata and not any(name.startswith("@") for name in closure([key], self._references))

    def _named_symbols(self, key: str) -> list[str]:
        return [name for name in self._references(key) if name.startswith("@")]

    def _functions(self, kernel: str) -> list[str]:
        return [key for key in self.symbols(kernel) if self._module.entities[key].startswith("define ")]

    def _stands_alone(self, kernel: str) -> bool:
        entities = self._module.entities
        functions = self._functions(kernel)
        # An unknown callee is charged the most that any function of the module uses.
        if self.undefined_callees(kernel) or any(_INDIRECT_CALL.search(entities[key]) for key in functions):
            return False
        # LDS that a callee names is laid out for all kernels at once. That pass takes inline assembly for a call.
        has_assembly = any(" asm " in entities[key] for key in functions)
        if self._reach_lds(functions[1:]) or (has_assembly and self._pinned_reach_lds):
            return False
        # A local function saves no registers for its callers unless one of its uses, anywhere, forbids that.
        callees = set(functions[1:])
        return not callees or self._pinned(self.symbols(kernel)) & callees == self._pinned_anywhere & callees

    @functools.cached_property
    def _symbols_by_name(self) -> dict[str, str]:
        return {syntax.plain_name(key): key for key in self._module.entities if key.startswith("@")}

    @functools.cached_property
    def _pinned_anywhere(self) -> set[str]:
        return self._pinned([key for key in self._module.entities if key.startswith("@")])

    @functools.cached_property
    def _pinned_reach_lds(self) -> bool:
        return self._reach_lds(self._pinned_anywhere)

    def _reach_lds(self, functions: Iterable[str]) -> bool:
        return any(_LDS_VARIABLE.match(self._module.entities[key]) for key in closure(functions, self._named_symbols))

    def _pinned(self, users: list[str]) -> set[str]:
        """The symbols of which these users make a tail call or take the address."""
        return {name for user in users for name in self._pins(user)}

    def _find_pins(self, user: str) -> set[str]:
        text = self._module.entities[user]
        defined = [name for name in self._references(user) if self._module.entities[name].startswith("define ")]
        if not defined:
            return set()
        plain_calls = Counter(callee for tail, callee in _CALL.findall(text) if not tail)
        uses = Counter(_GLOBAL.findall(text))
        return {name for name in defined if uses[name] > plain_calls[name]}
