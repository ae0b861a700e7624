"""What clients and the service agree on, beyond the proto files."""

import hashlib

from kernelfit.v1.report_pb2 import Report

AUTHORIZATION = "authorization"
CLIENT = "kernelfit-client"
REQUEST_ID = "x-request-id"
RETRY_HINT = "grpc-retry-pushback-ms"
# The name of the status code again, for calls whose status a proxy replaces with CANCELLED.
STATUS = "kernelfit-status"
TRACEPARENT = "traceparent"
# Well under the 4 MiB that gRPC allows a message by default.
CHUNK_BYTES = 1 << 20


def stable_id(*parts: str) -> str:
    return hashlib.sha256("".join(f"{len(part)}:{part}" for part in parts).encode()).hexdigest()[:20]


def report_id(report: Report) -> str:
    return stable_id(report.input, report.member, report.kernel, str(report.occurrence), report.target)
