"""What a worker can be asked, and how it answers. A job holds sights, and never a game."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct

from games import catalog
from games.core.thinking import Brain, Critic, Sight, Temper, Thinking


class Job(Struct, tag=True):
    title: str


class WarmUp(Job):
    """Loads the title's brain before anyone waits for it."""


class PlanJob(Job):
    sight: Raw
    temper: Temper


class HintJob(Job):
    sight: Raw


class JudgeJob(Job):
    moves: list[tuple[Raw, int]]  # a sight, and the key that was pressed


_JOBS = msgspec.msgpack.Decoder(WarmUp | PlanJob | HintJob | JudgeJob)


def packed(sight: Sight) -> Raw:
    """Only its title knows a sight's type, so it travels as it is encoded."""
    return Raw(msgspec.msgpack.encode(sight))


def answer(request: bytes) -> bytes:
    """Do an encoded job."""
    job = _JOBS.decode(request)
    result: object = None
    match job:
        case WarmUp():
            _brain(job.title)
        case PlanJob():
            result = _brain(job.title).plan(_sight(job.title, job.sight), job.temper)
        case HintJob():
            result = _brain(job.title).hint(_sight(job.title, job.sight))
        case JudgeJob():
            critic = _critic(job.title)
            result = [critic.judge(_sight(job.title, sight), key) for sight, key in job.moves]
    return msgspec.msgpack.encode(result)


def _thinking(title: str) -> Thinking:
    thinking = catalog.TITLES[title].thinking
    assert thinking
    return thinking


def _sight(title: str, raw: Raw) -> Any:
    return msgspec.msgpack.decode(raw, type=_thinking(title).sight_type)


@cache
def _brain(title: str) -> Brain:
    return _thinking(title).make_brain(_read_data)


@cache
def _critic(title: str) -> Critic:
    reviewing = _thinking(title).reviewing
    assert reviewing
    return reviewing.make_critic(_read_data)


@cache
def _read_data(name: str) -> bytes:
    return (Path(__file__).parents[1] / name).read_bytes()
