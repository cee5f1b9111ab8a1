"""docker-compose.yml and the Caddyfile, with each service as a plain process."""

import email
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from email.policy import default
from ipaddress import IPv6Address
from types import SimpleNamespace

import pytest
import requests
import yaml
from aiosmtpd.controller import Controller

from tests.support.needs import missing
from tests.support.processes import CHECKOUT, PASSWORD, Caller
from tests.support.servers import free_port, wait_for

SECRETS = f"ENFILADE_SECRET_KEY={'0123456789abcdef' * 4}\nPOSTGRES_PASSWORD=0123456789abcdef\n"


@pytest.fixture
def compose(install):
    """Runs Compose's `config` beside a .env file with that text."""
    program = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(program[0]) or subprocess.run([*program, "--version"], capture_output=True).returncode:
        missing("Compose: install the `docker-compose` package")
    place = install()
    for name in ("docker-compose.yml", "Dockerfile", "Caddyfile"):
        shutil.copy(CHECKOUT / name, place.folder)

    def config(dot_env):
        (place.folder / ".env").write_text(dot_env)
        command = [*program, "--profile", "https", "config"]
        return subprocess.run(command, cwd=place.folder, env=place.environment, capture_output=True, text=True)

    return config


def test_compose_has_no_default_secret_and_opens_only_the_proxy_s_ports(compose):
    for line in SECRETS.splitlines(keepends=True):
        refused = compose(SECRETS.replace(line, ""))
        assert refused.returncode != 0
        assert "openssl rand" in refused.stderr
    accepted = compose(SECRETS)
    assert accepted.returncode == 0, accepted.stderr
    services = yaml.safe_load(accepted.stdout)["services"]
    assert {name for name, service in services.items() if "ports" in service} == {"web", "caddy"}
    assert "127.0.0.1" in str(services["web"]["ports"])
    assert {name for name, service in services.items() if "healthcheck" not in service} == {"migrate", "caddy"}


def test_two_webs_and_two_workers_share_only_postgresql_redis_and_s3(
    compose, install, postgresql, redis, s3, catalogue
):
    services = yaml.safe_load(compose(SECRETS + "COLLECTION=\n").stdout)["services"]
    here = s3.environment | {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}

    def machine(service):
        """With a home folder of its own."""
        return install(**services[service]["environment"] | here)

    def healthy(installation, service, port=8000):
        kind, *test = [word.replace("$$", "$") for word in services[service]["healthcheck"]["test"]]
        command = ["sh", "-c", *test] if kind == "CMD-SHELL" else [w.replace("8000", str(port)) for w in test]
        return installation.start(*command).popen.wait(120) == 0

    office = machine("migrate")
    assert office.start(*services["migrate"]["command"]).popen.wait(120) == 0
    webs, workers, beat = [machine("web"), machine("web")], [machine("worker"), machine("worker")], machine("beat")
    sites = [web.start_site(command=services["web"]["command"]) for web in webs]
    first_worker = workers[0].start(*services["worker"]["command"])
    workers[1].start(*services["worker"]["command"], "--hostname", "second")
    beat.start(*services["beat"]["command"])
    office.run("import_paintings", catalogue(24))
    one, other = (site.opened() for site in sites)
    assert healthy(webs[0], "web", one.port)
    wait_for(lambda: healthy(workers[0], "worker") and healthy(beat, "beat"), "Celery's health checks")

    # A visitor goes from one web process to the other, in mid-corridor.
    visitor = one.visitor()
    elsewhere, paintings = other.caller(visitor.token), visitor.paintings()
    for number, painting in enumerate(paintings[:6]):
        assert (visitor, elsewhere)[number % 2].rate(painting, number % 5 + 1).ok
    assert len(visitor.ratings()) == len(elsewhere.ratings()) == 6
    begun = visitor.read("/api/v1/corridors/for-you?limit=10")
    rest = elsewhere.read(f"/api/v1/corridors/for-you?limit=100&cursor={begun['next']}")
    assert sorted(item["id"] for item in begun["items"] + rest["items"]) == sorted(paintings)
    curator = one.first_curator()
    curator.address = other.address
    assert curator.get("/admin/", allow_redirects=False).status_code == 200

    # Colour corridors, the model and the training sequence are made by whichever worker is left.
    first_worker.kill()
    for rating in (1, 5, 1, 5):
        rater = other.visitor()
        assert rater.rate(paintings[-1], rating).ok
        assert rater.rate(paintings[-2], 3).ok
    office.python(
        "from recommender.models import RecommenderSettings as Settings;"
        "Settings(pk=1, selector='variance', colour_corridors=4).save()"
    )
    office.wait_for_model("ratings", 14)
    for site in (one, other):
        caller = site.caller()
        wait_for(lambda c=caller: len(c.read("/api/v1/corridors?kind=colour")["items"]) == 4, "four colours")
        wait_for(lambda c=caller: c.read("/api/v1/training")["painting"]["id"] == paintings[-1], "the sequence")
        image = re.search(r'"(/images/[^" ]+)', caller.get("/corridors/for-you/").text)[1]
        assert caller.get(image).headers["Content-Type"].startswith("image/")
    assert not [path for each in (office, *webs, *workers) for path in each.home.glob("media/**/*.*")]
    original = next(name for name in s3.names() if name.startswith("originals/"))
    assert Caller(s3.url).get(f"/{s3.bucket}/{original}").status_code == 403

    office.run("backup", office.folder / "out.zip")
    small = install()
    assert "Paintings: 24." in small.run("restore", office.folder / "out.zip")
    assert (small.home / "media" / original).is_file()


def test_an_archive_restores_into_s3_whose_loss_is_reported(install, archive, s3):
    museum = install(**s3.environment)
    museum.run("restore", archive)
    assert len([name for name in s3.names() if name.startswith("originals/")]) == 20
    caller = museum.serve().caller()
    image = re.search(r'"(/images/[^" ]+)', caller.get("/corridors/for-you/").text)[1]
    assert caller.get(image).ok
    s3.stop()
    assert caller.get(image).status_code == 503
    assert caller.read("/healthz")["storage"] == "unreachable"
    assert caller.get("/corridors/for-you/").ok


def test_behind_caddy_one_setting_is_enough(museum):
    if not shutil.which("caddy"):
        missing("Caddy: install the `caddy` package")
    address = museum.environment["ENFILADE_URL"] = f"https://localhost:{free_port()}"
    site = museum.serve()
    assert f"{address}/admin/welcome/" in site.log
    # The project's own file, kept to loopback and away from this machine's certificate store.
    options = "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}\n"
    own = (CHECKOUT / "Caddyfile").read_text().replace("\treverse_proxy", "\tbind 127.0.0.1\n\treverse_proxy")
    if "2.6.2" in subprocess.check_output(["caddy", "version"], text=True):
        own = own.replace("request_buffers", "buffer_requests\nmax_buffer_size")
    (museum.folder / "Caddyfile").write_text(options + own)
    folders = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(museum.folder))
    museum.environment |= folders | {"UPSTREAM": f"127.0.0.1:{site.port}"}
    proxy = museum.start("caddy", "run")
    browser = Caller(address)
    browser.verify = str(museum.folder / "caddy/pki/authorities/local/root.crt")
    browser.headers.update({"Origin": address, "X-Forwarded-For": "203.0.113.9"})

    def lobby():
        assert proxy.popen.poll() is None, proxy.log
        with suppress(OSError, requests.RequestException):
            return browser.get("/")

    assert "max-age" in wait_for(lobby, "Caddy").headers["Strict-Transport-Security"]
    assert browser.submit("/admin/", username="nobody", password="wrong").status_code == 200
    loopback = museum.python("from recommender.limits import network_of; print(network_of('127.0.0.1'))")
    [(recorded,)] = museum.sql("SELECT ip_address FROM axes_accessattempt")
    assert int(IPv6Address(recorded)) == int(loopback, 16)
    link = re.search(r"/admin/welcome/\S+", site.log)[0]
    assert browser.submit(link, username="ada", password1=PASSWORD, password2=PASSWORD).url == f"{address}/admin/"
    assert all(cookie.secure for cookie in browser.cookies)


def test_a_curator_who_forgot_the_password_gets_a_link_by_mail(museum):
    inbox = []

    async def receive(server, session, envelope):
        inbox.append(email.message_from_bytes(envelope.content, policy=default))
        return "250 OK"

    post_office = Controller(SimpleNamespace(handle_DATA=receive), hostname="127.0.0.1", port=free_port())
    post_office.start()
    try:
        museum.environment["ENFILADE_MAIL_URL"] = f"smtp://127.0.0.1:{post_office.port}"
        site = museum.serve()
        site.first_curator()
        caller = site.caller()
        assert "/admin/forgotten-password/" in caller.get("/admin/").text
        caller.submit("/admin/forgotten-password/", email="ada@museum.example")
    finally:
        post_office.stop()
    (message,) = inbox
    link = re.search(rf"{site.address}(/\S+)", message.get_content())[1]
    caller.submit(link, new_password1="another long walk", new_password2="another long walk")
    assert caller.submit("/admin/", username="ada", password="another long walk").url.endswith("/admin/")


def test_without_mail_a_command_sets_the_password(museum):
    site = museum.serve()
    site.first_curator()
    assert "forgotten-password" not in site.caller().get("/admin/").text
    # In a session of its own it has no terminal, and so reads the password from standard input.
    command, typed = ["enfilade", "changepassword", "ada"], b"another long walk\n" * 2
    subprocess.run(command, input=typed, env=museum.environment, start_new_session=True, check=True, timeout=120)
    assert site.caller().submit("/admin/", username="ada", password="another long walk").url.endswith("/admin/")


def test_a_wheel_serves_the_sample_away_from_the_checkout(install, tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, CHECKOUT]
    subprocess.run(build, check=True, capture_output=True)
    target, (wheel,) = tmp_path / "installed", tmp_path.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", target, wheel]
    subprocess.run(pip, check=True, capture_output=True)

    museum = install(PYTHONPATH=str(target))
    site = museum.serve("--collection", "sample", command=[target / "bin" / "enfilade", "serve"])
    where = "import corridors, enfilade, museum, recommender as r; print(corridors, enfilade, museum, r)"
    assert museum.python(where).count(str(target)) == 4
    curator = site.first_curator()
    for path in ("/", "/corridors/for-you/", "/training/", "/admin/", "/api/v1/docs"):
        page = curator.get(path)
        assets = set(re.findall(r'"(/(?:static|images)/[^" ]+)', page.text))
        assert page.ok
        assert assets
        assert [asset for asset in assets if not curator.get(asset).ok] == []
