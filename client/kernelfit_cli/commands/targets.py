"""`kernelfit targets`."""

import argparse

from kernelfit import Client
from kernelfit.saved import to_json_object
from kernelfit_cli import output
from kernelfit_cli.formats.spreadsheet import target_rows
from kernelfit_cli.messages import SUCCEEDED
from kernelfit_cli.views.service import target_details, target_list


def run(arguments: argparse.Namespace) -> int:
    with Client(arguments.server, timeout=arguments.timeout) as client:
        targets = client.targets(arguments.names)
    if arguments.format == "json":
        output.write_json(arguments, {"targets": [to_json_object(target) for target in targets]})
    elif arguments.format == "ids":
        output.write(arguments, [f"{target.id}\n" for target in targets])
    elif arguments.format == "csv":
        output.write(arguments, target_rows(targets))
    else:
        output.write_document(arguments, target_details(targets) if arguments.names else target_list(targets))
    return SUCCEEDED
