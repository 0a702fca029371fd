"""Prints, as JSON, all that the site of the environment holds, as today's code reads it."""

import json

from config.env.startup import migrate, set_up_django


def rows():
    from django.apps import apps

    return {
        model._meta.label_lower: sorted(
            model._base_manager.values(), key=lambda row: [row[key] for key in _keys(model)]
        )
        for model in apps.get_models(include_auto_created=True)
        if model._meta.label_lower not in ("tables.server", "tables.presence", "lobby.visit")
    }


def _keys(model):
    return [field.attname for field in model._meta.pk_fields]


def meaning():
    """What the rows must go on meaning, however they come to be stored."""
    from allauth.mfa.models import Authenticator
    from django.test import Client

    from accounts.models import Letter, User
    from common.encryption import decrypt
    from games.challenges.models import Deal
    from games.matches.models import FinishedMatch
    from games.tables.models import Table
    from games.tables.store.move_log import load_state

    visitor = Client(HTTP_HOST="localhost")
    playing = Table.objects.filter(status="playing")
    deals = set(Deal.objects.values_list("table", flat=True))  # which a visitor may not see
    return {
        "names": sorted(user.name for user in User.objects.all()),
        "second_factors": sorted(
            decrypt(one.data["secret"]) for one in Authenticator.objects.filter(type="totp")
        ),
        "letters": sorted(decrypt(letter.sealed) for letter in Letter.objects.all()),
        "views": {
            table.id: [load_state(table).message(seat)["view"] for seat in range(table.size)]
            for table in playing
        },
        "records": {
            match.pk: match.record
            if match.pk in deals
            else visitor.get(f"/api/v1/matches/{match.pk}/record/").json()
            for match in FinishedMatch.objects.all()
        },
    }


if __name__ == "__main__":
    set_up_django()
    migrate()
    print(json.dumps({"rows": rows(), "meaning": meaning()}, default=str))
