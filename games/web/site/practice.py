"""The visitor's way through lessons, themes and drills, as links."""

from flask import url_for

from games import catalog
from games.play.learning.learner import Learner
from games.play.learning.next_step import Step, remedies
from games.web.site import identity
from games.web.site.context import site


def learners() -> dict[str, Learner]:
    services, player = site().hall.services, identity.visitor()
    return {title: Learner(services, player, title) for title in catalog.TITLES}


def url_of(step: Step) -> str:
    if step.kind == "theme":
        return url_for("pages.play", game=step.game, exercise="", theme=step.id)
    if step.kind == "drill":
        return url_for("pages.play", game=step.game, exercise="", drill=step.id)
    return url_for("pages.play", game=step.game, exercise=step.id)


def remedy_links() -> dict[str, tuple[str, str]]:
    """By kind of fault: what the link opens, and its address."""
    return {reason: (step.kind, url_of(step)) for reason, step in remedies(learners()).items()}
