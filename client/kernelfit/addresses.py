"""Tells addresses on this host from those that cross a network."""

import ipaddress


def is_local(address: str) -> bool:
    """Whether `HOST:PORT` or `unix:PATH` is surely on this host."""
    host = address.rpartition(":")[0]
    if address.startswith("unix:") or host.lower() == "localhost":
        return True
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False
