"""Prometheus metrics, on a port of their own, which the site's proxy does not reach."""

from collections.abc import Iterator

from django.conf import settings
from django.db import connection
from django.utils import timezone
from prometheus_client import REGISTRY, start_http_server
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from accounts.models import Letter
from common.database import DATABASE_ERRORS
from config.env.data_folder import StartupError
from games.moderation import overview
from games.tables.models import LIVE, Status, Table


def serve_metrics(*, with_backlog: bool) -> None:
    """Start the metrics' server, if RAVSPEL_METRICS is set."""
    if settings.METRICS_ADDRESS is None:
        return
    if with_backlog:
        REGISTRY.register(_Backlog())
    host, port = settings.METRICS_ADDRESS
    try:
        start_http_server(port, host)
    except OSError as error:
        raise StartupError(f"Cannot listen on RAVSPEL_METRICS: {error.strerror}.") from error


class _Backlog(Collector):
    """Collects the whole site's overdue work from the database, at each scrape."""

    def describe(self) -> list[Metric]:
        return []

    def collect(self) -> Iterator[Metric]:
        try:
            backlog = list(_read_backlog())
        except DATABASE_ERRORS:
            backlog = []
        finally:
            # Each scrape has a new thread, which would keep its connection from the pool.
            connection.close()
        yield GaugeMetricFamily("ravspel_database_up", "Whether it answers.", bool(backlog))
        yield from backlog


def _read_backlog() -> Iterator[Metric]:
    now = timezone.now()
    overdue = GaugeMetricFamily("ravspel_overdue", "Work whose time has come.", labels=["work"])
    overdue.add_metric(["tables"], Table.objects.filter(due_at__lte=now, status__in=LIVE).count())
    over = Table.objects.filter(due_at__isnull=False, status=Status.OVER)
    overdue.add_metric(["finalizing"], over.count())
    overdue.add_metric(["mail"], Letter.objects.filter(due_at__lte=now).count())
    yield overdue
    stuck = len(overview.stuck_tables())
    yield GaugeMetricFamily("ravspel_stuck_tables", "Tables overdue for two minutes.", stuck)
    served = GaugeMetricFamily(
        "ravspel_queue_up",
        "Whether a worker took beat's task in the last minute.",
        labels=["queue"],
    )
    for worker in overview.workers():
        served.add_metric([worker.queue], worker.is_well)
    yield served
