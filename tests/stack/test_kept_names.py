"""The migration that stores the names of results, on PostgreSQL."""

import psycopg

from tests.servers.sites import embedded_site
from tests.stack.places import KEPT, command

NAMES = """SELECT array_agg(kept_name ORDER BY {seat}) FROM {table}
WHERE user_id IS NOT NULL AND {match} IN (SELECT table_id FROM matches_finishedmatch)
GROUP BY {match} ORDER BY {match}"""


def test_guests_with_one_name_keep_it_in_their_results_with_their_numbers(tmp_path, new_stores):
    site = embedded_site(tmp_path, **(stores := new_stores()))
    command(site, "restore", KEPT[0] / "backup.gz")
    site.manage("migrate", "matches", "0002")
    with psycopg.connect(stores["DATABASE_URL"], autocommit=True) as database:
        database.execute(
            "UPDATE accounts_user SET is_guest = true, is_deleted = false, guest_name = 'Åsa'"
        )
        site.manage("migrate")
        seats, results = (
            [row[0] for row in database.execute(NAMES.format(table=table, match=match, seat=seat))]
            for table, match, seat in [
                ("tables_seat", "table_id", "number"),
                ("matches_player", "match_id", "seat"),
            ]
        )
    numbered = ["Åsa", *(f"Åsa ({number})" for number in range(2, 9))]
    assert seats == results == [numbered[: len(names)] for names in results]
    assert max(map(len, results)) > 1
