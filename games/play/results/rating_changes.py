"""What a round's result does to its players' ratings."""

from games.core.rating import Rating, after_round
from games.core.result import Contestant, Result, sides_of
from games.play.protocol.outgoing import RatingChange
from games.play.runtime.ratings import Ratings


def rate(ratings: Ratings, title: str, result: Result) -> dict[int, RatingChange]:
    """Returns the changes by seat. Bots are the fixed points of the scale, and have none."""

    def rating_of(who: Contestant) -> Rating:
        return (
            ratings.of(who.player, title).rating if who.player else Rating(who.bot_rating or 0, 0)
        )

    if result.unrated:
        return {}
    counted = {seat: each for seat, each in enumerate(result.seats) if each.counts}
    seats = [*counted.values()]
    after = after_round(
        [rating_of(e.who) for e in seats], [e.place for e in seats], sides_of(seats)
    )
    return {
        seat: ratings.move(player, title, rating)
        for (seat, each), rating in zip(counted.items(), after, strict=True)
        if (player := each.who.player)
    }
