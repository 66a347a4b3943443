"""Step 1 for a whole analysis: try the candidates, then follow the winner's communities through every period."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from coassoc.detection import selection
from coassoc.detection.algorithms import ALGORITHMS, MAX_TRIALS, trials_for
from coassoc.detection.detector import Detector
from coassoc.detection.firmness import firmness, replicates_for, seed_agreement
from coassoc.detection.given import given_labels
from coassoc.detection.selection import Rating
from coassoc.detection.sequence import Method, Partitions, blended_periods, find_partitions, snapshot_for
from coassoc.detection.tables import tabulate
from coassoc.network import Ints, Network, Snapshot, derive_seed
from coassoc.settings import AUTO, GIVEN, Settings
from coassoc.work import Work

# flaw: a period has it when this holds
FLAWS = {"one block": pl.col("largest_share") > 0.9, "singletons": pl.col("singleton_share") > 0.5}


@dataclass(frozen=True)
class Detection:
    """The method that was used and why, the tables by name, and sentences on what was narrowed."""

    method: Method
    reason: str
    tables: dict[str, pl.DataFrame]
    notes: list[str]


def detect_all(network: Network, settings: Settings, work: Work) -> Detection:
    """Choose a method, and detect, score and track with it. The network must have an edge."""
    methods = selection.candidates(settings, network)
    method, ratings, rivals, notes = methods[0], [], [], []
    reason = "it is the default for a single period" if settings.algorithm == AUTO else "it was asked for"
    if len(methods) > 1:
        trial = network.until(selection.trial_period_count(network) - 1)
        ratings = [selection.rate(found, network) for found in find_partitions(trial, methods, settings.seed, work)]
        finalists = selection.best_of_each_algorithm(ratings)
        winner, reason = selection.select(finalists)
        method, rivals = winner.method, [rating.partitions for rating in finalists if rating is not winner]
        if len(trial.periods) < len(network.periods):
            notes.append(f"The network is large, so the candidates were compared up to {trial.periods[-1].label} only.")

    method = Method(Detector.of(method.detector.algorithm, settings), method.memory)
    [selected] = find_partitions(network, [method], settings.seed, work)
    tables = _tables(network, selected, rivals, settings.seed, work)
    if ratings:
        tables["candidate_scores"] = _candidate_scores(ratings, method)
    notes += _flaw_notes(tables["partition_scores"].filter("is_selected")) + _size_notes(network, method)
    return Detection(method, reason, tables, notes)


def adopt(network: Network, partitions: pl.DataFrame, work: Work) -> Detection:
    """Score and track the user's own (period, node, community) rows."""
    labels, notes = given_labels(network, partitions)
    given = Partitions(Method(Detector(GIVEN), 0.0), labels, np.zeros(network.shape, dtype=bool))
    return Detection(given.method, "they were given", tabulate(network, given, [], work), notes)


def _tables(
    network: Network, selected: Partitions, rivals: Sequence[Partitions], seed: int, work: Work
) -> dict[str, pl.DataFrame]:
    """Those of `tabulate`, with the nodes' firmness, and if there are rivals, each candidate's steadiness."""
    jobs = _repeat_jobs(network, selected, seed)
    shaken = work.start("Testing how firmly nodes belong", firmness, jobs)
    rival_jobs = [job for rival in rivals for job in _repeat_jobs(network, rival, seed)]
    reseeded = work.start("Comparing seeds", seed_agreement, jobs + rival_jobs if rivals else [])
    tables = tabulate(network, selected, rivals, work)

    firm = pl.Series(np.concatenate([result["firmness"] for result in shaken]), nan_to_null=True)
    tables["memberships"] = tables["memberships"].with_columns(firmness=firm)
    if rivals:
        agreement = pl.Series([float(result["agreement"]) for result in reseeded]).fill_nan(None)
        tables["partition_scores"] = tables["partition_scores"].with_columns(seed_agreement=agreement)
    return tables


def _repeat_jobs(network: Network, partitions: Partitions, seed: int) -> list[tuple[Detector, Snapshot, Ints, int]]:
    """For each partition, what it takes to find it again, with the partition itself."""
    detector, covered = partitions.method.detector, network.until(len(partitions.labels) - 1)
    jobs = []
    for index, blended in zip(covered.observed, blended_periods(covered, partitions), strict=True):
        nodes, snapshot = snapshot_for(detector, blended, network)
        jobs.append((detector, snapshot, partitions.labels[index, nodes], derive_seed(seed, blended.label)))
    return jobs


def _candidate_scores(ratings: Sequence[Rating], chosen: Method) -> pl.DataFrame:
    return pl.DataFrame(
        {
            "algorithm": rating.method.detector.algorithm,
            "memory": rating.method.memory,
            "next_period_score": rating.score,
            "largest_share": rating.largest_share,
        }
        for rating in ratings
    ).with_columns(is_selected=(pl.col("algorithm") == chosen.detector.algorithm) & (pl.col("memory") == chosen.memory))


def _flaw_notes(scores: pl.DataFrame) -> list[str]:
    counts = {flaw: scores.filter(condition).height for flaw, condition in FLAWS.items()}
    return [
        f"The partitions of {scores['algorithm'][0]} are mostly {flaw} in {count} of {scores.height} periods, "
        "so they say little about this network."
        for flaw, count in counts.items()
        if count > scores.height / 2
    ]


def _size_notes(network: Network, method: Method) -> list[str]:
    edge_count = max(len(period.weight) for period in network.periods)
    trials, replicates = trials_for(edge_count), replicates_for(edge_count)
    if trials == MAX_TRIALS or method.detector.algorithm not in ALGORITHMS:
        return []
    return [
        f"With up to {edge_count:,} edges a period, detection takes the best of at most {trials} "
        f"{'trial' if trials == 1 else 'trials'}, not {MAX_TRIALS}, and firmness "
        f"{f'rests on at most {replicates} replicates' if replicates else 'is left out'}."
    ]
