"""A real Dask cluster, with worker processes on loopback."""

import os
import signal

import numpy as np
import pytest
from distributed import Client, LocalCluster

import indicatrix as ix
from tests.samples import blobs, same_bits

MEASURES = ["core", "auc_log_rnx", "sammon_stress"]


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as connected:
        yield connected


@pytest.mark.parametrize("width", [8, 100])
def test_a_cluster_gives_the_same_bits(client, width):
    data, layout, labels = blobs(1600, width)
    local = ix.evaluate(data, layout, labels, MEASURES)
    assert same_bits(local, ix.evaluate(data, layout, labels, MEASURES, executor=client))
    assert np.array_equal(
        *(ix.curves(data, layout, executor=where)["rnx"].values for where in (None, client))
    )


def test_every_worker_takes_part_without_a_broadcast(client, monkeypatch):
    def executed():
        return np.array(list(client.run(lambda dask_worker: dask_worker.state.executed_count).values()))

    def scatter(job, broadcast=False, **keywords):
        assert not broadcast
        return Client.scatter(client, job, **keywords)

    monkeypatch.setattr(client, "scatter", scatter)
    data, layout, _ = blobs(4000, 20)
    before = executed()
    ix.auc_log_rnx(data, layout, executor=client)
    assert (executed() - before > 1).all()


def test_an_adaptive_cluster_starts_its_first_worker():
    data, layout, _ = blobs(300, 8)
    cluster = LocalCluster(
        n_workers=0, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        cluster.adapt(minimum=0, maximum=1, interval="50ms", wait_count=100)
        assert same_bits(ix.rnx(data, layout), ix.rnx(data, layout, executor=client))


@pytest.mark.parametrize("victims", [1, 2])
def test_workers_killed_in_mid_run_change_nothing(client, victims):
    data, layout, _ = blobs(4000, 20)
    client.wait_for_workers(2)
    doomed = list(client.run(os.getpid).values())[:victims]

    def kill(done, total):
        while doomed:
            assert done < total / 2
            os.kill(doomed.pop(), signal.SIGKILL)

    score = ix.auc_log_rnx(data, layout, executor=client, progress=kill)
    assert not doomed
    assert same_bits(ix.auc_log_rnx(data, layout), score)
