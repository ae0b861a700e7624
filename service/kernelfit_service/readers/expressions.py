"""The symbolic counts that LLVM prints for a kernel whose callees are not yet known."""

import ast
import operator
import re
from collections.abc import Callable

from kernelfit_service.engines.occupancy.residency import Usage, vector_charge
from kernelfit_service.targets import GcnTarget

_ASSIGNMENT = re.compile(r'\n[ \t]*\.set[ \t]+("(?:[^"\\\n]|\\.)*+"|[^\s,"]++), *([^\n]*)')
_NAME = re.compile(r'("(?:[^"\\]|\\.)*"|(?<![\w.$])[A-Za-z_.$][\w.$]*)(\()?')
_OPERATORS: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.BitOr: operator.or_,
}
_LONGEST_EXPRESSION = 1 << 20


class Symbols:
    """The `.set` symbols of one assembly file."""

    def __init__(self, assembly: str, target: GcnTarget) -> None:
        self._assembly = assembly
        self._target = target
        self._definitions: dict[str, str] | None = None
        self._values: dict[str, int] = {}

    def evaluate(self, expression: str | None) -> int | None:
        """None for an expression that is missing or cannot be resolved."""
        if expression is None or len(expression) > _LONGEST_EXPRESSION:
            return None
        try:
            value = self._evaluate(expression)
        except (KeyError, TypeError, ValueError, SyntaxError, RecursionError, MemoryError):
            return None
        return value if 0 <= value < 1 << 31 else None

    def of_function(self, function: str, count: str) -> int | None:
        """A count such as "num_vgpr". Newer compilers make the symbol local."""
        name = next((name for name in (f"{function}.{count}", f".L{function}.{count}") if name in self._all()), None)
        return self.evaluate(name and self._all()[name])

    def _all(self) -> dict[str, str]:
        if self._definitions is None:
            self._definitions = {unquoted(name): value for name, value in _ASSIGNMENT.findall(self._assembly)}
        return self._definitions

    def _evaluate(self, expression: str) -> int:
        if expression.isdecimal():
            return int(expression)
        return self._fold(ast.parse(_NAME.sub(self._resolve, expression).strip(), mode="eval").body)

    def _resolve(self, match: re.Match[str]) -> str:
        if match[2]:
            return f"call_{match[0]}"
        name = unquoted(match[1])
        if name not in self._values:
            self._values[name] = self._evaluate(self._all()[name])
        return str(self._values[name])

    def _fold(self, node: ast.expr) -> int:
        match node:
            case ast.Constant(int(value)):
                return value
            case ast.BinOp(left, operation, right):
                return _OPERATORS[type(operation)](self._fold(left), self._fold(right))
            case ast.Call(ast.Name(name), arguments):
                return self._call(name.removeprefix("call_"), [self._fold(argument) for argument in arguments])
        raise ValueError(node)

    def _call(self, function: str, arguments: list[int]) -> int:
        target = self._target
        match function, arguments:
            case "max" | "or", _:
                return max(arguments)
            case "totalnumvgprs", [agprs, vgprs]:
                usage = Usage(workgroup_size=1, vector_registers=vgprs, accumulation_registers=agprs)
                return int(vector_charge(target, usage))
            case "extrasgprs", [vcc, flat_scratch, xnack]:
                if target.generation < 8:
                    return 4 if flat_scratch else 2 * vcc
                if target.generation < 10 and (flat_scratch or (target.generation, target.minor) >= (9, 4)):
                    return 6
                return 4 if xnack and target.generation < 10 else 2 * vcc
        raise ValueError(function)


def unquoted(symbol: str) -> str:
    """A symbol as the assembler reads it."""
    return re.sub(r"\\(.)", r"\1", symbol[1:-1]) if symbol.startswith('"') else symbol
