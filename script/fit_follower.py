"""Fit diceref/following/weights.json to benchmarks/evenings/training: `python -m script.fit_follower`.

The weights make the true table as likely as possible after every utterance, given only the utterances so far. Each
round follows the evenings with the weights of the last, records every account that was weighed, and fits on those.
With `--try N` it leaves out every fifth evening from the Nth, and reports on them.
"""

import argparse
import json
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from multiprocessing import Pool
from random import Random

import numpy as np
from scipy import optimize, sparse

from benchmarks.evenings import Transcript, transcripts
from benchmarks.evenings.rewording import reworded
from benchmarks.evenings.scoring import shares, tally
from diceref.following import by_voice
from diceref.following.accounts import Account, Extension, extensions
from diceref.following.evidence import Evidence
from diceref.following.follower import merged
from diceref.following.positions import Position
from diceref.understanding import typed_evidence
from engine.game import Awaiting
from engine.games import GAMES

# Each round takes one evening in so many. The early ones only have to find the accounts that are worth weighing.
ROUNDS, STEPS = (11, 5, 1), 120
# The penalties on the squared weights of features and of cues, and the least weight that is kept.
FEATURE_SHRINKAGE, CUE_SHRINKAGE, LEAST_WEIGHT = 0.3, 5.0, 0.05
FEWEST_UTTERANCES = 2
# The shares of speakers that are mislabelled and of moves that go unheard, in the copies with those faults.
MISLABELLED, GAPS = 0.1, 0.05
# For each game: evenings played at random, for the moves and house rules that the written ones seldom reach.
PLAIN_EVENINGS, PLAIN_MOVES, PLAYERS = 10, 70, ("Ann", "Bob", "Cat", "Dev", "Eve")
# How many accounts are carried on, and how many extensions of the wrong ones are recorded.
ACCOUNTS, EXTENSIONS = 6, 25
# A wrong account is dropped after this many utterances, or one early mistake would count all evening.
MOST_ASTRAY = 5
# After this many utterances in a row with no true account, the search starts again from the truth.
MOST_LOST = 3
# The chance below which the truth counts as lost, so that a wrong label cannot pull on the weights.
HOPELESS = 1e-3

Weights = dict[str, dict[str, int]]


def copies(written: Sequence[Transcript]) -> Iterator[Transcript]:
    random = Random(0)
    for number, evening in enumerate(written):
        yield evening
        yield reworded(evening, random).with_gaps(GAPS, random).mislabelled(MISLABELLED, random)
        yield reworded(evening, random).with_gaps(GAPS, random)
        if number % 4 == 0:
            yield evening.read_out_by_one(random) if number % 12 else evening.mislabelled(3 / 4, random)
    for number in range(PLAIN_EVENINGS * len(GAMES)):
        game = list(GAMES)[number % len(GAMES)]
        rules = [rule for rule in GAMES[game].house_rules if random.random() < 0.25]
        evening = Transcript.played_at_random(game, PLAYERS[: random.randint(3, 5)], PLAIN_MOVES, random, rules)
        yield evening.read_out_by_one(random) if number % 5 == 0 else evening


@dataclass
class Lattice:
    """Every account that was weighed in one evening, as nodes, and the extensions between them. Node 0 is certain."""

    columns: dict[str, int] = field(default_factory=lambda: defaultdict(count().__next__))
    features: tuple[array, array, array] = field(default_factory=lambda: (array("f"), array("i"), array("i", [0])))
    topics: dict[tuple[int, str], int] = field(default_factory=lambda: defaultdict(count().__next__))
    topic_cells: tuple[array, array] = field(default_factory=lambda: (array("i"), array("i", [0])))
    cues: list[Sequence[str]] = field(default_factory=list)
    edges: list[tuple[int, int, float]] = field(default_factory=list)
    """From, to and offset."""
    nodes: list[tuple[int, bool]] = field(default_factory=lambda: [(-1, False)])
    """The utterance that each follows, and whether it is true."""

    def add_edge(self, source: int, target: int, terms: Sequence[by_voice.Terms]) -> None:
        self.edges.append((source, target, sum(each.offset for each in terms)))
        (values, columns, ends), (cells, topic_ends) = self.features, self.topic_cells
        for each in terms:
            values.extend(value for _, value in each.features)
            columns.extend(self.columns[name] for name, _ in each.features)
            cells.extend(self.topics[len(self.cues) - 1, topic] for topic in each.topics)
        ends.append(len(values))
        topic_ends.append(len(cells))


def is_true(position: Position, true: Position, is_a_move: bool = True) -> bool:
    """A claim that went unheard is still true. So is a low claim that is waiting to be confirmed, or taken back."""
    now, due = position.standing, true.standing
    if (now.turn, now.titles, position.table.totals) != (due.turn, due.titles, true.table.totals):
        return False
    is_the_wait = now.awaiting is due.awaiting or (now.awaiting is Awaiting.CONFIRM and not is_a_move)
    return is_the_wait and (
        now.claim == due.claim
        or (not now.claim and now.about is not None)
        or (due.awaiting is Awaiting.REVEAL and not now.claim)
    )


def lattice_of(evening: Transcript, weights: Weights) -> Lattice:
    by_voice.weights().clear()
    by_voice.weights().update(weights)
    lattice, context, true = Lattice(), evening.referee().context(spoken=False), Position(evening.opening)
    beam, recently_true, lost = [(Account(true), 0)], [true], 0
    # For each node, the utterances since its account was last true.
    astray = {0: 0}
    for at, (row, tables) in enumerate(zip(evening.rows, evening.truth(), strict=True)):
        evidence = typed_evidence(row.words, context, {row.speaker: 1})
        node_of, found = {id(account): node for account, node in beam}, weighed(beam, recently_true, evidence)
        accounts = merged(((each, score) for each, score, _ in found), voiced=True)
        accounts.sort(key=lambda each: -each.score)
        recently_true += map(Position, tables)
        true, first = recently_true[-1], len(lattice.nodes)
        truths = [is_true(each.position, true, bool(tables)) for each in accounts]
        lattice.nodes += ((at, each) for each in truths)
        lattice.cues.append(evidence.cues)
        for each, _, terms in sorted(found, key=lambda each: each[1]):
            source, end = node_of[id(each.account)], each.end
            target = next(n for n, account in enumerate(accounts) if end and account.position.is_same(end))
            lattice.add_edge(source, first + target, terms)
            astray[first + target] = 0 if truths[target] else astray[source] + 1
        lost, recently_true = (0, [true]) if any(truths) else (lost + 1, recently_true)
        near = [n for n, each in enumerate(accounts) if may_be_true(each, recently_true)]
        likeliest = [n for n in range(len(accounts)) if astray[first + n] < MOST_ASTRAY]
        beam = [
            (replace(accounts[n], actions=(), score=accounts[n].score - accounts[0].score), first + n)
            for n in dict.fromkeys([*likeliest[:ACCOUNTS], *near[:3]])
        ]
        if lost >= MOST_LOST or not beam:
            beam, recently_true, lost = [(Account(true, accounts[0].recent), 0)], [true], 0
    lattice.columns, lattice.topics = dict(lattice.columns), dict(lattice.topics)
    return lattice


def may_be_true(account: Account, recently_true: Sequence[Position]) -> bool:
    return any(is_true(account.position, each, is_a_move=False) for each in recently_true)


def weighed(
    beam: Sequence[tuple[Account, int]], recently_true: Sequence[Position], evidence: Evidence
) -> list[tuple[Extension, float, list[by_voice.Terms]]]:
    """Every legal extension of an account that may be true, and the likeliest of the others, with their scores."""
    score, (speaker,), tried, others, found = by_voice.Scorer(evidence), evidence.voices, [], [], []
    for account, _ in beam:
        own = tried if may_be_true(account, recently_true) else others
        for each in extensions(account, evidence, speaker):
            terms = by_voice.of_utterance(each, evidence)
            own.append((each, account.score + score(terms), terms))
    for each, so_far, terms in tried + sorted(others, key=lambda each: -each[1])[:EXTENSIONS]:
        if end := each.end:
            outcome = by_voice.of_outcome(each, end, evidence)
            found.append((each, so_far + score(outcome), [terms, outcome]))
    return found


class Objective:
    """The lattices as arrays, in which all evenings take each utterance together."""

    def __init__(self, lattices: Sequence[Lattice], known_cues: set[str]) -> None:
        self.names: dict[tuple[str, str], int] = defaultdict(count().__next__)
        renamed = [np.array([self.names[by_voice.FEATURES, name] for name in each.columns]) for each in lattices]
        self.feature_count = len(self.names)
        cells, ends = array("i"), [0]
        for each in lattices:
            cues = [[cue for cue in own if cue in known_cues] for own in each.cues]
            for at, topic in each.topics:
                cells.extend(self.names[topic, cue] for cue in cues[at])
                ends.append(len(cells))
        self.cues = sparse.csr_matrix((np.ones(len(cells), np.float32), cells, ends))
        self.features = sparse.vstack([
            sparse.csr_matrix((values, new[columns], starts), (len(each.edges), len(self.names)))
            for each, new in zip(lattices, renamed, strict=True) for values, columns, starts in [each.features]
        ], format="csr")  # fmt: skip
        self.topics = sparse.block_diag(
            [
                sparse.csr_matrix((np.ones(len(each.topic_cells[0]), np.float32), *each.topic_cells))
                for each in lattices
            ],
            "csr",
        )
        firsts = np.cumsum([0, *(len(each.nodes) for each in lattices)])
        edges = np.concatenate([np.add(each.edges, (firsts[n], firsts[n], 0)) for n, each in enumerate(lattices)])
        source, target, self.offsets = edges[:, 0].astype(int), edges[:, 1].astype(int), edges[:, 2]
        at, self.true = np.concatenate([each.nodes for each in lattices]).T
        evening, self.certain = np.repeat(np.arange(len(lattices)), np.diff(firsts)), at < 0
        self.steps = []
        for step in range(at.max() + 1):
            nodes, own = np.flatnonzero(at == step), np.flatnonzero(at[target] == step)
            self.steps.append((nodes, evening[nodes], own, source[own], np.searchsorted(nodes, target[own])))

    def __call__(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        """The loss and its gradient: the forward algorithm, and then the chain rule back through it."""
        single = weights.astype(np.float32)
        odds = np.exp(np.clip(self.offsets + self.features @ single + self.topics @ (self.cues @ single), -60, 60))
        chances, pull, loss, totals = self.certain.astype(float), np.zeros(len(self.true)), 0.0, []
        for nodes, evening, edges, source, target in self.steps:
            mass = np.bincount(target, chances[source] * odds[edges], len(nodes))
            totals.append(total := np.bincount(evening, mass)[evening] + 1e-300)
            chances[nodes] = mass / total
            of_truth = np.bincount(evening, chances[nodes] * self.true[nodes]) + HOPELESS
            loss -= np.log(of_truth[np.bincount(evening, self.true[nodes]) > 0]).sum()
            pull[nodes] = -self.true[nodes] / of_truth[evening]
        by_edge = np.zeros(len(odds), np.float32)
        for (nodes, evening, edges, source, target), total in zip(self.steps[::-1], totals[::-1], strict=True):
            on_mass = (pull[nodes] - np.bincount(evening, pull[nodes] * chances[nodes])[evening]) / total
            on_source = on_mass[target] * odds[edges]
            by_edge[edges] = on_source * chances[source]
            np.add.at(pull, source, on_source)
        return loss, self.features.T @ by_edge + self.cues.T @ (self.topics.T @ by_edge)


def fit(objective: Objective, start: Weights) -> Weights:
    shrinkage = np.where(np.arange(len(objective.names)) < objective.feature_count, FEATURE_SHRINKAGE, CUE_SHRINKAGE)
    # Steps are scaled to how often each weight is met, or the rare ones would take hundreds more.
    met = np.asarray(objective.features.power(2).sum(axis=0) / 10 + objective.cues.sum(axis=0)).ravel()
    scale = (shrinkage + met / 100) ** -0.5

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = objective(weights := scale * scaled)
        return value + shrinkage @ weights**2 / 2, scale * (gradient + shrinkage * weights)

    first = np.array([start.get(topic, {}).get(name, 0) * by_voice.WEIGHT_UNIT for topic, name in objective.names])
    solved = optimize.minimize(loss, first / scale, jac=True, method="L-BFGS-B", options={"maxiter": STEPS})
    weights: Weights = {}
    for (topic, name), weight in sorted(zip(objective.names, scale * solved.x, strict=True)):
        if abs(weight) >= LEAST_WEIGHT:
            weights.setdefault(topic, {})[name] = round(weight / by_voice.WEIGHT_UNIT)
    print(
        f"{len(objective.offsets)} extensions, loss {solved.fun:.0f}, {sum(map(len, weights.values()))} weights",
        flush=True,
    )
    return weights


def common_cues(lattices: Sequence[Lattice]) -> set[str]:
    """Those that are met in several different utterances, so that no one utterance is learnt by heart."""
    seen = Counter(cue for cues in {cues for each in lattices for cues in each.cues} for cue in cues)
    return {cue for cue, utterances in seen.items() if utterances >= FEWEST_UTTERANCES}


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--try", dest="fold", type=int, choices=range(5))
    fold, written = arguments.parse_args().fold, transcripts("training")
    taught = list(copies([evening for number, evening in enumerate(written) if number % 5 != fold]))
    weights = Weights()
    for step in ROUNDS:
        with Pool() as pool:
            lattices = pool.starmap(lattice_of, ((evening, weights) for evening in taught[::step]), chunksize=6)
        weights = fit(Objective(lattices, common_cues(lattices)), weights)
    if fold is None:
        lines = (f"{json.dumps(topic)}: {json.dumps(own, ensure_ascii=False)}" for topic, own in weights.items())
        by_voice.WEIGHTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    else:
        by_voice.weights().clear()
        by_voice.weights().update(weights)
        print(*shares(sum(map(tally, written[fold::5]), Counter())))


if __name__ == "__main__":
    main()
