"""`kernelfit info`."""

import argparse

from google.protobuf import json_format

from kernelfit import Client
from kernelfit_cli import output
from kernelfit_cli.messages import SUCCEEDED
from kernelfit_cli.views.service import capabilities_view


def run(arguments: argparse.Namespace) -> int:
    with Client(arguments.server, timeout=arguments.timeout) as client:
        capabilities = client.capabilities()
    if arguments.format == "json":
        output.write_json(arguments, json_format.MessageToDict(capabilities, preserving_proto_field_name=True))
    else:
        output.write_document(arguments, capabilities_view(capabilities))
    return SUCCEEDED
