"""`kernelfit completion`."""

import argparse

import shtab

from kernelfit_cli.arguments import build_parser
from kernelfit_cli.messages import SUCCEEDED

_TARGET_IDS = "kernelfit targets --format ids 2>/dev/null"
_TARGETS = {
    "bash": "_kernelfit_targets",
    "zsh": f"{{compadd -- $({_TARGET_IDS})}}",
    "fish": f"({_TARGET_IDS})",
}
_BASH_PREAMBLE = f'_kernelfit_targets() {{ compgen -W "$({_TARGET_IDS})" -- "$1"; }}'
_BY_PLACEHOLDER = {
    **dict.fromkeys(("PATH", "FILE", "REPORT", "OLD", "NEW"), shtab.FILE),
    **dict.fromkeys(("TARGET", "TARGET[,...]"), _TARGETS),
    "DIR": shtab.DIRECTORY,
}


def run(arguments: argparse.Namespace) -> int:
    parser, commands = build_parser()
    for command in commands:
        for action in command._actions:
            if isinstance(action.metavar, str) and action.metavar in _BY_PLACEHOLDER:
                vars(action)["complete"] = _BY_PLACEHOLDER[action.metavar]
    print(shtab.complete(parser, arguments.shell, preamble=_BASH_PREAMBLE * (arguments.shell == "bash")))
    return SUCCEEDED
