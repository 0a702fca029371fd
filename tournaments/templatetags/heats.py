from django import template

from games.tables.models import Table
from tournaments.models import Heat

register = template.Library()


@register.simple_tag
def heat_at(table: Table) -> Heat | None:
    """For the table's page, whose own app lies below this one."""
    return Heat.objects.filter(table=table).select_related("tournament").first()
