"""A private service, run as a child process, so that local and remote use take one path."""

import importlib.util
import subprocess
import sys
import weakref

from kernelfit.errors import UnavailableError

_STOP_SECONDS = 10


class LocalService:
    """Starts at once, and listens on a socket that only this user can reach. It never outlives this process.

    `flags` are those of `kernelfit serve`, such as `"--workers", "4"`.
    """

    def __init__(self, *flags: str) -> None:
        if not importlib.util.find_spec("kernelfit_service"):
            raise UnavailableError("only the client is installed: give a server's address, or install kernelfit")
        self._address = ""
        self._output = ""
        self._process = subprocess.Popen(
            # -P keeps the working directory, which may be anyone's checkout, off the module path.
            [sys.executable, "-P", "-m", "kernelfit_service", "--private", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            start_new_session=True,
        )
        self._stop = weakref.finalize(self, _stop, self._process)

    def address(self) -> str:
        """Waits until the service listens."""
        output = self._process.stdout
        while not self._address and output and not output.closed and (line := output.readline()):
            if line.startswith("unix:"):
                self._address = line.rstrip("\n")
            else:
                self._output = line.strip() or self._output
        if not self._address:
            raise UnavailableError(f"the local service did not start: {self._output or 'it was stopped'}")
        return self._address

    def close(self) -> None:
        self._stop()


def _stop(process: "subprocess.Popen[str]") -> None:
    try:
        process.communicate(timeout=_STOP_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.communicate()
