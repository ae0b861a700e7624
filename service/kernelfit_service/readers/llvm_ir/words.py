"""Lines of IR as lists of words. Brackets are words of their own, and commas are dropped."""

import re
from typing import Final, final

from kernelfit_service.errors import LimitError

MAX_NESTING: Final = 100
# Ends every line, so that looking ahead needs no bounds check.
END: Final = ";"

_WORD: Final = re.compile(r'[^\s,"()<>\[\]{}]*"[^"]*"|[^\s,"()<>\[\]{}]+|[()<>\[\]{}]')


@final
class Words:
    """A cursor over one line."""

    def __init__(self, line: str) -> None:
        self.words = _split(line)
        self.words.append(END)
        self.at = 0
        self.depth = 0

    def peek(self) -> str:
        return self.words[self.at]

    def take(self) -> str:
        word = self.words[self.at]
        self.at += 1
        return word

    def accept(self, word: str) -> bool:
        if self.words[self.at] != word:
            return False
        self.at += 1
        return True

    def take_in_parentheses(self) -> str:
        """The one word of `( word )`."""
        self.at += 3
        return self.words[self.at - 2]

    def skip_parentheses(self) -> None:
        """Passes a balanced group, if one starts here."""
        if not self.accept("("):
            return
        depth = 1
        while depth:
            word = self.take()
            if word == "(":
                depth += 1
            elif word == ")":
                depth -= 1

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise LimitError(f"a type or constant is nested more than {MAX_NESTING} deep")


def _split(line: str) -> list[str]:
    if '"' in line or "{" in line:
        return _WORD.findall(line)
    if "(" in line:
        line = line.replace("(", " ( ").replace(")", " ) ")
    if "<" in line:
        line = line.replace("<", " < ").replace(">", " > ")
    if "[" in line:
        line = line.replace("[", " [ ").replace("]", " ] ")
    return line.replace(",", " ").split()
