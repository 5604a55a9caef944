"""Runs a scene with many values of its parameters."""

import inspect
import itertools
import json
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import cloudpickle

from cruor._core import InputError
from cruor.case import Case, Measure, failure, final_metrics, run_case
from cruor.journal import Journal
from cruor.scenes import FileName, Overrides, SceneLike, edits_of, load, to_json
from cruor.table import Row, Table
from cruor.world import Backend, World

Parameters = Mapping[str, Iterable[Any]] | Iterable[Overrides]
Pool = tuple[
    Callable[[Case], Future[Row]], int
]  # how to start a case, and how many to keep started


def sweep(
    scene: SceneLike,
    parameters: Parameters,
    *,
    measure: Measure = final_metrics,
    journal: FileName | None = None,
    workers: int | None = None,
    dask: Any = None,
    timeout: float | None = None,
    backend: Backend = "cpu",
    threads: int = 1,
) -> Table:
    """Run each case in a process of its own, and return a row for each, in order.

    `parameters` map paths to lists of values, for every combination, or are a list of overrides.
    A row has the case's parameters, its `error` or None, and what `measure` returns. That gets the
    world at time 0; by default it runs it, and gives the last row of metrics.csv.

    Cases run `workers` at a time on this machine, or on `dask`, a cluster or its client. Those that
    the file `journal` already holds are not run again. `timeout` is in seconds for each.
    """
    cases = cases_of(parameters)
    if not isinstance(scene, Mapping) and not Path(scene).is_file():
        raise InputError(f"{os.fspath(scene)}: there is no such scene file")
    if dask is not None and workers is not None:
        raise InputError("workers: is for this machine, and a Dask cluster has its own")
    for name, value in (("workers", workers), ("timeout", timeout)):
        if value is not None and not value > 0:
            raise InputError(f"{name}: must be positive, not {value}")
    if not callable(measure):
        raise InputError("measure: must be a function of a world")
    if dask is None:
        World(
            {"spacing": 0.001}, backend=backend, threads=threads
        )  # refuses what no case could use

    pickled, source = cloudpickle.dumps(measure), source_of(measure)
    results: dict[int, Row] = {}
    started: dict[Future[Row], tuple[int, str]] = {}

    def collect() -> None:
        for future in wait(started, return_when=FIRST_COMPLETED).done:
            index, digest = started.pop(future)
            try:
                results[index] = future.result()
            except Exception as error:
                results[index] = failure(error)
            if book and "error" not in results[index]:
                book.add(digest, results[index])

    with local_pool(workers, threads) if dask is None else dask_pool(dask) as (start, room):
        book = None if journal is None else Journal(Path(journal))
        for index, overrides in enumerate(cases):
            try:
                case = Case(load(scene, overrides).pack(), pickled, backend, threads, timeout)
            except InputError as error:
                results[index] = failure(error)
                continue
            digest = case.digest(source)
            if book and digest in book.results:
                results[index] = book.results[digest]
                continue
            started[start(case)] = index, digest
            if len(started) >= room:
                collect()
        while started:
            collect()
    return table_of(cases, [results[index] for index in range(len(cases))])


def cases_of(parameters: Parameters) -> list[Row]:
    if isinstance(parameters, Mapping):
        for path, values in parameters.items():
            if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
                raise InputError(f"parameters: {path} needs a list of values, not {values!r}")
        combinations = itertools.product(*parameters.values())
        cases: list[Any] = [dict(zip(parameters, values, strict=True)) for values in combinations]
    else:
        cases = list(parameters)
    if not cases:
        raise InputError("parameters: give no case to run")
    for case in cases:
        edits_of(case)
    return [json.loads(to_json(case or {})) for case in cases]


def source_of(measure: Measure) -> str:
    """Pickle gives only the name of a function that can be imported, and so misses an edit."""
    with suppress(OSError, TypeError):
        return inspect.getsource(getattr(measure, "func", measure))
    return ""


def table_of(cases: list[Row], results: list[Row]) -> Table:
    paths = dict.fromkeys(itertools.chain(*cases))
    for index, found in enumerate(results):
        if shared := (found.keys() - {"error"}) & paths.keys():
            results[index] = {"error": f"the measure and the parameters both name {min(shared)}"}
    empty = dict.fromkeys(itertools.chain(paths, ["error"], *results))
    return Table([empty | case | found for case, found in zip(cases, results, strict=True)])


@contextmanager
def local_pool(workers: int | None, threads: int) -> Iterator[Pool]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = workers or max((cores or 1) // (threads or cores or 1), 1)
    stop, executor = threading.Event(), ThreadPoolExecutor(workers)
    try:
        yield lambda case: executor.submit(run_case, case, stop), 2 * workers
    finally:
        stop.set()
        executor.shutdown(cancel_futures=True)


@contextmanager
def dask_pool(dask: Any) -> Iterator[Pool]:
    with ExitStack() as stack:
        if not hasattr(dask, "get_executor"):
            if not hasattr(dask, "scheduler_address"):
                raise InputError(f"dask: must be a Dask cluster or client, not {dask!r}")
            from distributed import Client

            dask = stack.enter_context(Client(dask, set_as_default=False))
        executor = dask.get_executor(pure=False)
        stack.callback(executor.shutdown, wait=False)
        # A long queue is what makes an adaptive cluster grow.
        yield (
            lambda case: executor.submit(run_case, case),
            max(4 * sum(dask.nthreads().values()), 256),
        )
