"""Exit statuses, and messages on standard error."""

import sys

SUCCEEDED = 0
FAILED = 1
WRONG_USAGE = 2
UNREACHABLE = 3


def printable(text: str) -> str:
    """Spells out what a terminal or a viewer would obey: escapes, line ends and changes of direction."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def tell(message: str) -> None:
    print("kernelfit:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
