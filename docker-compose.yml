# The museum on PostgreSQL, Redis and Celery. Settings go in a file named .env: see docs/operators.md.

x-enfilade: &enfilade
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment:
    ENFILADE_SECRET_KEY: ${ENFILADE_SECRET_KEY:?put the output of openssl rand -hex 32 in .env}
    DATABASE_URL: postgres://enfilade:${POSTGRES_PASSWORD:?put the output of openssl rand -hex 16 in .env}@postgres:5432/enfilade
    REDIS_URL: redis://redis:6379/0
    # Caddy, or a proxy on this machine: nothing else can reach the web service.
    ENFILADE_TRUSTED_PROXIES: ${ENFILADE_TRUSTED_PROXIES:-172.30.117.0/24}
  volumes:
    - museum:/museum
    - weights:/weights
    - ./files:/files
  # Commands read and write in the folder `files` beside this file. Anywhere else goes with the container.
  working_dir: /files
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  # Docker makes that folder for root alone. This gives it, and the archives in it, to the museum's account.
  files:
    build: .
    user: root
    network_mode: none
    volumes: ["./files:/files"]
    working_dir: /files
    command: [sh, -c, 'chmod g+rwx . && chown 1000 . && find . -type f -name "*.zip" -exec chown -h 1000 {} +']

  migrate:
    <<: *enfilade
    command: [enfilade, migrate]
    restart: "no"
    depends_on:
      files: {condition: service_completed_successfully}
      postgres: {condition: service_healthy}

  web:
    <<: *enfilade
    # The same port inside and out, so that the links it prints work.
    command: [enfilade, serve, --host, 0.0.0.0, --port, "${PORT:-8000}", --collection, "${COLLECTION-sample}"]
    ports: ["127.0.0.1:${PORT:-8000}:${PORT:-8000}"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:${PORT:-8000}/healthz')"]
      interval: 15s
      start_period: 2m

  worker:
    <<: *enfilade
    command: [nice, celery, -A, enfilade, worker, --without-gossip, --without-mingle]
    healthcheck:
      test: [CMD-SHELL, 'celery -A enfilade inspect ping --timeout 10 --destination "celery@$$(uname -n)"']
      interval: 1m
      start_period: 1m

  beat:
    <<: *enfilade
    command: [celery, -A, enfilade, beat]
    healthcheck:
      test: [CMD-SHELL, 'find "$$ENFILADE_HOME/beat-pulse" -mmin -1 | grep -q .']
      interval: 30s
      start_period: 1m

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: enfilade
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put the output of openssl rand -hex 16 in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, enfilade]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that the database does not.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    environment:
      ENFILADE_URL: ${ENFILADE_URL:-https://localhost}
      UPSTREAM: web:${PORT:-8000}
    networks: [default, public]
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    depends_on: [web]

networks:
  default:
    ipam:
      config: [{subnet: 172.30.117.0/24}]
  # Without IPv6 here, Docker relays IPv6 visitors and Caddy sees one address for them all. Needs Docker 27 or later.
  public:
    enable_ipv6: true
    ipam:
      config: [{subnet: "fd6b:92c4:1e37::/64"}]

volumes:
  museum:
  weights:
  postgres:
  certificates:
