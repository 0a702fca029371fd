"""The coach: what each of a seat's choices cost, by what that seat had seen. Plain Python."""

from games.coach.reviewing import VERSION, join_rounds, review_round, review_seat, rounds_of

__all__ = ["VERSION", "join_rounds", "review_round", "review_seat", "rounds_of"]
