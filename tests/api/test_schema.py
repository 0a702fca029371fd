"""The OpenAPI document, and the real server against it."""

import json
import subprocess
import sys
from datetime import UTC, datetime, timedelta

from django.core.management import call_command

from tests.live.client import Account

TOURNAMENT = {
    "name": "Cup",
    "game": "fox",
    "starts_at": (datetime.now(UTC) + timedelta(days=1)).isoformat(),
}


def test_the_document_is_valid_and_has_no_warnings(db, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/v1/stats/{game}/" in (tmp_path / "schema.yml").read_text()


def test_schemathesis_finds_no_error_and_no_answer_outside_the_schema(demo, tmp_path):
    token = demo.manage("create_token", "fuzzer", "--create", "--staff").splitlines()[-1]
    account = Account(demo, "fuzzer", token)
    match = account.get("matches/").json()["results"][0]
    known = {
        "match_id": match["id"],
        "name": match["players"][0],
        "tournament_id": account.post("tournaments/", **TOURNAMENT).json()["id"],
        "table_id": account.make_table(seats=4, pace="relaxed", private=True),
    }
    # Once with made-up ids, and once with real ones, so that the answers are not all 404.
    for parameters in ({}, known):
        lines = [f'"path.{name}" = {json.dumps(value)}' for name, value in parameters.items()]
        (tmp_path / "schemathesis.toml").write_text("\n".join(["[parameters]", *lines]))
        checks = "not_a_server_error,status_code_conformance,content_type_conformance"
        run = subprocess.run(
            [
                *(sys.executable, "-m", "schemathesis.cli", "run", f"{demo.url}/api/v1/schema/"),
                *("--checks", f"{checks},response_schema_conformance", "--phases", "fuzzing"),
                *("--seed", "2027", "--max-examples", "8", "--generation-database", "none"),
                *("--header", f"Authorization: Bearer {token}", "--request-timeout", "60"),
                *("--suppress-health-check", "all", "--warnings", "off", "--no-color"),
            ],
            cwd=tmp_path,
            env=demo.env,
            capture_output=True,
            text=True,
        )
        assert run.returncode == 0, run.stdout[-6000:] + run.stderr
    assert "Traceback" not in demo.log_text()
