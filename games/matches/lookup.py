"""Finding a finished match. Its id is all that it takes, also for an unlisted one."""

import re

from django.utils.translation import gettext_noop

from common.refusals import NotFound
from games.matches.models import FinishedMatch
from games.tables.models import ID_PATTERN


def find_match(match_id: str, *, with_record: bool = False) -> FinishedMatch:
    matches = FinishedMatch.objects.all() if with_record else FinishedMatch.objects.defer("record")
    found = matches.filter(pk=match_id).first() if re.fullmatch(ID_PATTERN, match_id) else None
    if found is None:
        raise NotFound("no_such_match", gettext_noop("There is no finished match with that id."))
    return found
