from typing import Any

from django.core.management.base import BaseCommand

from games.matches.rebuilding import rebuild_ratings


class Command(BaseCommand):
    help = "Work out every rating again from the results of the rated matches."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        matches, ratings, changed = rebuild_ratings()
        self.stdout.write(f"Rated matches: {matches}. Ratings: {ratings}. Changed: {changed}.")
