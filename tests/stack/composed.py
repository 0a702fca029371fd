"""The compose file's services as plain processes, with loopback in place of Docker's network."""

import contextlib
import json
import os
import re
import secrets
import ssl
from pathlib import Path

import httpx
import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.servers.environment import child_environment
from tests.servers.ports import HOST, free_port
from tests.servers.process import Process, run
from tests.servers.sites import RAVSPEL, Site

DOCKER = Path(__file__).parents[2] / "docker"
COMPOSE = yaml.safe_load((DOCKER / "compose.yaml").read_text())
SERVICES = COMPOSE["services"]


class Caddy(Process):
    """Listens on loopback only, and signs with an authority that only these tests trust."""

    def __init__(self, folder, port, servers):
        self.url, self.ws_url = f"https://{HOST}:{port}", f"wss://{HOST}:{port}"
        self._root = folder / "caddy/pki/authorities/local/root.crt"
        self.http = None
        service = SERVICES["caddy"]
        named = service["environment"]["RAVSPEL_SERVERS"].split()
        env = child_environment(
            RAVSPEL_URL=self.url,
            RAVSPEL_SERVERS=" ".join(f"{HOST}:{servers[one.split(':')[0]].port}" for one in named),
            CADDY_OPTIONS=f"local_certs\ndefault_bind {HOST}\nauto_https disable_redirects",
            **dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], folder),
        )
        command = [word.replace("/etc/caddy", str(DOCKER)) for word in service["command"]]
        # Known before it starts, so that a changed Caddyfile cannot reach outside the test.
        config = json.loads(run(["caddy", "adapt", *command[2:]], env=env))
        apps = config["apps"]
        assert config["admin"]["disabled"]
        assert apps["pki"]["certificate_authorities"]["local"]["install_trust"] is False
        assert [one["listen"] for one in apps["http"]["servers"].values()] == [[f"{HOST}:{port}"]]
        policies = apps["tls"]["automation"]["policies"]
        assert {one["module"] for policy in policies for one in policy["issuers"]} == {"internal"}
        super().__init__(command, env=env, log=folder / "caddy.log")

    def is_ready(self):
        with contextlib.suppress(OSError, httpx.TransportError):
            self.tls = ssl.create_default_context(cafile=self._root)
            self.http = self.http or httpx.Client(verify=self.tls, trust_env=False, timeout=30)
            return self.http.get(f"{self.url}/healthz").status_code == 200
        return False


class Composed:
    def __init__(self, folder, stores, **dot_env):
        port = free_port()
        self._dot_env = dot_env | {
            "RAVSPEL_URL": f"https://{HOST}:{port}",
            "RAVSPEL_HTTPS_PORT": str(port),
            "RAVSPEL_SECRET_KEY": secrets.token_hex(32),
            "POSTGRES_PASSWORD": "unused",
        }
        self._here = stores | {"RAVSPEL_DATA": folder / "data", "RAVSPEL_PROXIES": HOST}
        self.parts = {
            name: self._part(service, folder / f"{name}.log")
            for name, service in SERVICES.items()
            if service["image"] == "ravspel"
        }
        self.migrate = self.parts.pop("migrate")
        self.caddy = Caddy(folder, port, self.parts)

    def _part(self, service, log):
        settings = {
            name: re.sub(r"\$\{(\w+):[-?].*?\}", lambda found: self._dot_env[found[1]], value)
            for name, value in service["environment"].items()
        }
        here = self._here | {"RAVSPEL_METRICS": f"{HOST}:{free_port()}"}
        assert here.keys() <= settings.keys()
        env = child_environment(**self._dot_env | settings | here)
        program, *arguments = (word.replace("0.0.0.0", HOST) for word in service["command"])
        assert program == RAVSPEL.name
        if arguments[-2:] == ["--port", "8000"]:
            return Site(arguments[:-2], env=env, log=log)
        return Process([RAVSPEL, *arguments], env=env, log=log)

    def check_health(self, name):
        """Run the service's own health check, which raises if it fails."""
        part = self.parts[name]
        _, program, *arguments = SERVICES[name]["healthcheck"]["test"]
        code = arguments[-1].replace(f"{HOST}:9100", part.env["RAVSPEL_METRICS"])
        code = code.replace(":8000", f":{getattr(part, 'port', '')}")
        env = {"PATH": os.defpath}
        run([RAVSPEL.with_name(program), *arguments[:-1], code], env=env)

    def measured(self, name, metric, **labels):
        url = f"http://{self.parts[name].env['RAVSPEL_METRICS']}/metrics"
        families = text_string_to_metric_families(self.caddy.http.get(url).text)
        samples = (sample for family in families for sample in family.samples)
        return next((one.value for one in samples if one[:2] == (metric, labels)), None)


@contextlib.contextmanager
def running_composed(folder, stores, **dot_env):
    site = Composed(folder, stores, **dot_env)
    run(site.migrate.command, env=site.migrate.env)
    with contextlib.ExitStack() as stack:
        processes = [*site.parts.values(), site.caddy]
        for process in processes:
            stack.callback(process.kill)
            process.launch()
        for process in processes:
            process.wait_until_ready()
        with contextlib.closing(site.caddy.http):
            yield site
