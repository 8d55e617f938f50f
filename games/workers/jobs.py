"""What a worker can be asked, and how it answers. A job holds observations, and never a game."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct

from games import catalog
from games.core.engine import BotParams, Engine, Observation, Planner, Reviewer


class Job(Struct, tag=True):
    """Anything that a worker is asked."""

    title: str


class WarmUp(Job):
    """Loads the title's planner before anyone waits for it."""


class PlanJob(Job):
    """Asks for a bot's next keys."""

    observation: Raw
    params: BotParams


class HintJob(Job):
    """Asks for the best turn."""

    observation: Raw


class JudgeJob(Job):
    """Asks for the grades of some moves."""

    moves: list[tuple[Raw, int]]  # an observation, and the key that was pressed


_JOBS = msgspec.msgpack.Decoder(WarmUp | PlanJob | HintJob | JudgeJob)


def packed(observation: Observation) -> Raw:
    """Only its title knows an observation's type, so it travels as it is encoded."""
    return Raw(msgspec.msgpack.encode(observation))


def answer(request: bytes) -> bytes:
    """Do an encoded job."""
    job = _JOBS.decode(request)
    result: object = None
    match job:
        case WarmUp():
            _planner(job.title)
        case PlanJob():
            result = _planner(job.title).plan(_observation(job.title, job.observation), job.params)
        case HintJob():
            result = _planner(job.title).hint(_observation(job.title, job.observation))
        case JudgeJob():
            reviewer = _reviewer(job.title)
            result = [
                reviewer.judge(_observation(job.title, observation), key)
                for observation, key in job.moves
            ]
    return msgspec.msgpack.encode(result)


def _engine(title: str) -> Engine:
    engine = catalog.TITLES[title].engine
    assert engine
    return engine


def _observation(title: str, raw: Raw) -> Any:
    return msgspec.msgpack.decode(raw, type=_engine(title).observation_type)


@cache
def _planner(title: str) -> Planner:
    return _engine(title).make_planner(_read_data)


@cache
def _reviewer(title: str) -> Reviewer:
    review_method = _engine(title).review_method
    assert review_method
    return review_method.make_reviewer(_read_data)


@cache
def _read_data(name: str) -> bytes:
    return (Path(__file__).parents[1] / name).read_bytes()
