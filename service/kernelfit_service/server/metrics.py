"""What the service measures. This class drops it all; `monitoring.PrometheusMetrics` keeps it."""

from collections.abc import Callable


class Metrics:
    def count(self, name: str, *labels: str) -> None:
        """Adds one to a counter."""

    def observe(self, name: str, seconds: float, *labels: str) -> None:
        """Adds a duration to a histogram."""

    def watch(self, name: str, read: Callable[[], float]) -> None:
        """Has a gauge call `read` whenever it is scraped."""
