import asyncio

import pytest

from benchmarks import soak
from tests.support.farm import Farm


@pytest.mark.needs("haproxy", "redis-server")
def test_a_short_soak_through_haproxy_loses_repeats_and_mistakes_no_report():
    with Farm("--queue-jobs", 4, "--drain-delay", 1) as farm:
        farm.start()
        answered, _ = asyncio.run(soak.overload(farm, capacity=8, fresh_kernels=4))
        assert answered
        assert asyncio.run(soak.failures(farm, clients=6, requests_between=6))
