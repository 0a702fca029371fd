# The settings are in .env, beside this file. See docs/production.md.
name: ravspel

x-site: &site
  image: ravspel
  pull_policy: never
  init: true
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment:
    RAVSPEL_ENV: production
    RAVSPEL_URL: ${RAVSPEL_URL:?set it in .env}
    RAVSPEL_HTTPS_PORT: &port ${RAVSPEL_HTTPS_PORT:-443}
    RAVSPEL_SECRET_KEY: ${RAVSPEL_SECRET_KEY:?set it in .env}
    DATABASE_URL: postgres://ravspel:${POSTGRES_PASSWORD:?set it in .env}@postgres/ravspel
    REDIS_URL: redis://redis
    RAVSPEL_DATA: /tmp/ravspel
    # Docker's own networks. Only Caddy publishes a port.
    RAVSPEL_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    RAVSPEL_METRICS: 0.0.0.0:9100
  logging: &logging
    driver: local
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-checks: &checks
  interval: 10s
  timeout: 8s
  retries: 3
  start_period: 60s

x-web: &web
  <<: *site
  command: [ravspel, web, --host, 0.0.0.0, --port, "8000"]
  ulimits: &sockets
    nofile: 65536
  healthcheck:
    <<: *checks
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]

x-background: &background
  <<: *site
  healthcheck:
    <<: *checks
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:9100/metrics')"]

services:
  caddy:
    image: caddy:2.10-alpine
    command: [caddy, run, --config, /etc/caddy/Caddyfile, --adapter, caddyfile]
    restart: unless-stopped
    ports: ["80:80", "${RAVSPEL_HTTPS_PORT:-443}:${RAVSPEL_HTTPS_PORT:-443}"]
    environment:
      RAVSPEL_URL: ${RAVSPEL_URL:?set it in .env}
      RAVSPEL_SERVERS: web1:8000 web2:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    ulimits: *sockets
    logging: *logging
    healthcheck:
      <<: *checks
      test: [CMD, nc, -z, 127.0.0.1, *port]
    # That checks RAVSPEL_URL, and says what is wrong with it.
    depends_on:
      migrate: {condition: service_completed_successfully}

  migrate:
    <<: *site
    build: {context: .., dockerfile: docker/Dockerfile}
    command: [ravspel, manage, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web1: *web
  web2: *web

  bots:
    <<: *background
    command: [ravspel, worker, --queue, paced, --queue, instant]

  slow:
    <<: *background
    command: [ravspel, worker, --queue, slow, --queue, mail, --queue, review]

  beat:
    <<: *background
    command: [ravspel, beat]

  postgres:
    image: postgres:17-alpine
    # A failed statement, or the row that it names, may hold a table's secret: neither is logged.
    command:
      - postgres
      - --max_connections=200
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: ravspel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    logging: *logging
    healthcheck:
      <<: *checks
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, ravspel]

  redis:
    image: redis:7.4-alpine
    # It holds nothing that the database does not make up for.
    command: [redis-server, --save, "", --appendonly, "no"]
    restart: unless-stopped
    logging: *logging
    healthcheck:
      <<: *checks
      test: [CMD, redis-cli, ping]

networks:
  default:
    # Without this, Docker relays IPv6 over IPv4, and Caddy sees one address for all such visitors.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd72:6176:7370::/64

volumes:
  certificates:
  database:
