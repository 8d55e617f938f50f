"""What a worker can be asked, and how it answers. A job holds observations, and never a game."""

from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import msgspec
from msgspec import Raw, Struct

from games import catalog
from games.core.engine import BotParams, Engine, Planner
from games.core.exercise import Drill
from games.core.review import Reviewer, ReviewMethod
from games.core.setup import Goal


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
    """Asks for the best turn, or for one that leads to a goal."""

    observation: Raw
    goal: Goal | None = None


class DealJob(Job):
    """Asks for one try at a drill."""

    drill: Drill
    luck: int


class JudgeJob(Job):
    """Asks for the grades of some moves."""

    moves: list[Raw]


class ExamineJob(Job):
    """Asks for a longer look at one move."""

    move: Raw
    judgement: Raw


_JOBS = msgspec.msgpack.Decoder(WarmUp | PlanJob | HintJob | DealJob | JudgeJob | ExamineJob)


def packed(part: Struct) -> Raw:
    """Only its title knows the type of an observation or a move, so it travels encoded."""
    return Raw(msgspec.msgpack.encode(part))


def answer(request: bytes) -> bytes:
    """Do an encoded job."""
    job = _JOBS.decode(request)
    result: object = None
    match job:
        case WarmUp():
            _planner(job.title)
        case PlanJob():
            result = _planner(job.title).plan(_observation(job.title, job.observation), job.params)
        case HintJob(goal=Goal() as goal):
            result = _planner(job.title).solve(_observation(job.title, job.observation), goal)
        case HintJob():
            result = _planner(job.title).hint(_observation(job.title, job.observation))
        case DealJob():
            deal = catalog.TITLES[job.title].deal_drill
            exercise = deal and deal(job.drill, Random(job.luck))
            result = [exercise] if exercise else []  # None would mean that the worker failed
        case JudgeJob():
            result = [_reviewer(job.title).judge(_move(job.title, each)) for each in job.moves]
        case ExamineJob():
            move, judgement = _move(job.title, job.move), _judgement(job.title, job.judgement)
            result = _reviewer(job.title).examine(move, judgement)
    return msgspec.msgpack.encode(result)


def _engine(title: str) -> Engine:
    engine = catalog.TITLES[title].engine
    assert engine
    return engine


def _review_method(title: str) -> ReviewMethod:
    method = catalog.TITLES[title].review
    assert method
    return method


def _move(title: str, raw: Raw) -> Any:
    return msgspec.msgpack.decode(raw, type=_review_method(title).move_type)


def _judgement(title: str, raw: Raw) -> Any:
    return msgspec.msgpack.decode(raw, type=_review_method(title).judgement_type)


def _observation(title: str, raw: Raw) -> Any:
    return msgspec.msgpack.decode(raw, type=_engine(title).observation_type)


@cache
def _planner(title: str) -> Planner:
    return _engine(title).make_planner(_read_data)


@cache
def _reviewer(title: str) -> Reviewer:
    return _review_method(title).make_reviewer(_read_data)


@cache
def _read_data(name: str) -> bytes:
    return (Path(__file__).parents[1] / name).read_bytes()
