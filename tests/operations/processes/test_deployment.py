"""docker-compose.yml and the Caddyfile, with each service as a plain process."""

import email
import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import suppress
from email.policy import default
from ipaddress import IPv6Address
from types import SimpleNamespace

import pytest
import requests
import yaml
from aiosmtpd.controller import Controller
from django.conf import settings

from tests.support.processes import CHECKOUT, PASSWORD, HttpClient
from tests.support.servers import free_port, wait_for
from tests.support.skipping import skip_for_lack_of

SECRETS = f"ENFILADE_SECRET_KEY={'0123456789abcdef' * 4}\nPOSTGRES_PASSWORD=0123456789abcdef\n"
ELSEWHERE = {"Origin": "https://elsewhere.example"}


@pytest.fixture
def compose(install):
    """Runs Compose's `config` beside a .env file with that text."""
    program = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(program[0]) or subprocess.run([*program, "version"], capture_output=True).returncode:
        skip_for_lack_of("Compose: install the `docker-compose` package")
    place = install()
    for name in ("docker-compose.yml", "Dockerfile", "Caddyfile"):
        shutil.copy(CHECKOUT / name, place.folder)

    def config(dot_env):
        (place.folder / ".env").write_text(dot_env)
        command = [*program, "--profile", "https", "config"]
        own = {name: value for name, value in place.environment.items() if name not in ("PORT", "COLLECTION")}
        return subprocess.run(command, cwd=place.folder, env=own, capture_output=True, text=True)

    config.folder = place.folder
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
    assert {name for name, service in services.items() if "healthcheck" not in service} == {"files", "migrate", "caddy"}


def mounts(service):
    """The source of each, by its place in the container. Compose 1 prints them as text."""
    given = [
        each.split(":") if isinstance(each, str) else (each["source"], each["target"]) for each in service["volumes"]
    ]
    return {target: source for source, target, *mode in given}


def test_under_compose_commands_work_in_a_folder_of_the_host(compose):
    services = yaml.safe_load(compose(SECRETS).stdout)["services"]
    for name in ("files", "migrate", "web", "worker", "beat"):
        assert mounts(services[name])[services[name]["working_dir"]] == str(compose.folder / "files")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_under_compose_the_museum_s_account_can_use_that_folder(compose, tmp_path):
    folder = tmp_path / "files"
    folder.mkdir()
    for name in ("museum.zip", "catalogue.csv"):
        (folder / name).touch(0o600)
    subprocess.run(yaml.safe_load(compose(SECRETS).stdout)["services"]["files"]["command"], cwd=folder, check=True)
    account = int(re.search(r"--uid (\d+)", (CHECKOUT / "Dockerfile").read_text())[1])
    assert [(folder / name).stat().st_uid for name in (".", "museum.zip", "catalogue.csv")] == [account, account, 0]


def test_under_compose_the_first_curator_s_link_has_the_chosen_port(compose, install):
    port = free_port()
    services = yaml.safe_load(compose(f"{SECRETS}PORT={port}\nCOLLECTION=\n").stdout)["services"]
    web = install().start(*services["web"]["command"], "--host", "127.0.0.1", "--workers", 1)
    web.wait_for_output(f"http://127.0.0.1:{port}/admin/welcome/")
    assert str(services["web"]["ports"]).count(str(port)) == 2
    assert f":{port}/healthz" in services["web"]["healthcheck"]["test"][-1]
    assert services["caddy"]["environment"]["UPSTREAM"] == f"web:{port}"


def test_under_compose_ipv6_reaches_caddy_unrelayed(compose):
    config = yaml.safe_load(compose(SECRETS).stdout)
    assert any(config["networks"][name].get("enable_ipv6") for name in config["services"]["caddy"]["networks"])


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
    elsewhere, paintings = other.client(visitor.token), visitor.paintings()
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
        client = site.client()
        wait_for(lambda c=client: len(c.read("/api/v1/corridors?kind=colour")["items"]) == 4, "four colours")
        wait_for(lambda c=client: c.read("/api/v1/training")["painting"]["id"] == paintings[-1], "the sequence")
        image = re.search(r'"(/images/[^" ]+)', client.get("/corridors/for-you/").text)[1]
        assert client.get(image).headers["Content-Type"].startswith("image/")
    assert not [path for each in (office, *webs, *workers) for path in each.home.glob("media/**/*.*")]
    original = next(name for name in s3.names() if name.startswith("originals/"))
    assert HttpClient(s3.url).get(f"/{s3.bucket}/{original}").status_code == 403

    office.run("backup", office.folder / "out.zip")
    small = install()
    assert "Paintings: 24." in small.run("restore", office.folder / "out.zip")
    assert (small.home / "media" / original).is_file()


def test_an_archive_restores_into_s3_whose_loss_is_reported(install, archive, s3):
    museum = install(**s3.environment)
    museum.run("restore", archive)
    assert len([name for name in s3.names() if name.startswith("originals/")]) == 20
    client = museum.serve().client()
    image = re.search(r'"(/images/[^" ]+)', client.get("/corridors/for-you/").text)[1]
    assert client.get(image).ok
    s3.stop()
    assert client.get(image).status_code == 503
    assert client.read("/healthz")["storage"] == "unreachable"
    assert client.get("/corridors/for-you/").ok


@pytest.fixture
def behind_caddy(museum):
    """The site, and a client that reaches it over HTTPS."""
    if not shutil.which("caddy"):
        skip_for_lack_of("Caddy: install the `caddy` package")
    address = museum.environment["ENFILADE_URL"] = f"https://localhost:{free_port()}"
    site = museum.serve()
    # The project's own file, kept to loopback and away from this machine's certificate store.
    options = "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}\n"
    own = (CHECKOUT / "Caddyfile").read_text().replace("\treverse_proxy", "\tbind 127.0.0.1\n\treverse_proxy")
    if "2.6.2" in subprocess.check_output(["caddy", "version"], text=True):
        own = own.replace("request_buffers", "buffer_requests\nmax_buffer_size")
    (museum.folder / "Caddyfile").write_text(options + own)
    folders = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(museum.folder))
    museum.environment |= folders | {"UPSTREAM": f"127.0.0.1:{site.port}"}
    proxy = museum.start("caddy", "run")
    browser = HttpClient(address)
    browser.verify = str(museum.folder / "caddy/pki/authorities/local/root.crt")
    browser.headers.update({"Origin": address, "X-Forwarded-For": "203.0.113.9"})

    def lobby():
        assert proxy.popen.poll() is None, proxy.log
        with suppress(OSError, requests.RequestException):
            return browser.get("/")

    wait_for(lobby, "Caddy")
    return site, browser


def test_behind_caddy_one_setting_is_enough(museum, behind_caddy):
    site, browser = behind_caddy
    assert f"{browser.address}/admin/welcome/" in site.log
    assert "max-age" in browser.get("/").headers["Strict-Transport-Security"]
    assert browser.submit("/admin/", username="nobody", password="wrong").status_code == 200
    loopback = museum.python("from visitors.rate_limits import network_of; print(network_of('127.0.0.1'))")
    [(recorded,)] = museum.sql("SELECT ip_address FROM axes_accessattempt")
    assert int(IPv6Address(recorded)) == int(loopback, 16)
    style_sheet = re.search(r'"(/static/[^"]+\.css)"', browser.get("/").text)[1]
    assert browser.get(style_sheet, headers={"Accept-Encoding": "gzip, br;q=0"}).headers["Content-Encoding"] == "gzip"


def test_behind_caddy_every_cookie_is_secure_and_works(behind_caddy):
    site, browser = behind_caddy
    given = list(browser.cookies)
    painting = browser.paintings()[0]
    browser.get("/corridors/for-you/")
    assert browser.rate(painting, 1).status_code == 403
    browser.headers["X-CSRFToken"] = browser.cookies["csrftoken"]
    assert browser.rate(painting, 5).ok
    assert browser.put(f"/api/v1/ratings/{painting}", json={"rating": 1}, headers=ELSEWHERE).status_code == 403
    assert browser.ratings() == {painting: 5}

    link = re.search(r"/admin/welcome/\S+", site.log)[0]
    browser.submit(link, username="ada", password1=PASSWORD, password2=PASSWORD)
    del browser.cookies["sessionid"]
    assert "/admin/login/" in browser.get("/admin/").url
    assert browser.submit("/admin/", username="ada", password=PASSWORD).url == f"{browser.address}/admin/"

    cookies = {cookie.name: cookie for cookie in [*given, *browser.cookies]}
    assert {"arrival", "visitor", "csrftoken", "sessionid"} <= cookies.keys()
    assert all(cookie.secure and cookie.get_nonstandard_attr("SameSite") == "Lax" for cookie in cookies.values())
    assert all(cookies[name].has_nonstandard_attr("HttpOnly") for name in ("arrival", "visitor", "sessionid"))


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
        client = site.client()
        assert "/admin/forgotten-password/" in client.get("/admin/").text
        client.submit("/admin/forgotten-password/", email="ada@museum.example")
    finally:
        post_office.stop()
    (message,) = inbox
    link = re.search(rf"{site.address}(/\S+)", message.get_content())[1]
    client.submit(link, new_password1="another long walk", new_password2="another long walk")
    assert client.submit("/admin/", username="ada", password="another long walk").url.endswith("/admin/")


def test_without_mail_a_command_sets_the_password(museum):
    site = museum.serve()
    site.first_curator()
    assert "forgotten-password" not in site.client().get("/admin/").text
    # In a session of its own it has no terminal, and so reads the password from standard input.
    command, typed = ["enfilade", "changepassword", "ada"], b"another long walk\n" * 2
    subprocess.run(command, input=typed, env=museum.environment, start_new_session=True, check=True, timeout=120)
    assert site.client().submit("/admin/", username="ada", password="another long walk").url.endswith("/admin/")


def test_docker_is_given_all_that_the_wheel_is_built_from():
    build = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    given = re.findall(r"^!(.+)", (CHECKOUT / ".dockerignore").read_text(), re.MULTILINE)
    assert set(settings.OWN_APPS) < set(build["targets"]["wheel"]["only-include"]) < set(given)


def test_a_wheel_serves_the_sample_away_from_the_checkout(install, tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, CHECKOUT]
    subprocess.run(build, check=True, capture_output=True)
    target, (wheel,) = tmp_path / "installed", tmp_path.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", target, wheel]
    subprocess.run(pip, check=True, capture_output=True)

    museum = install(PYTHONPATH=str(target))
    site = museum.serve("--collection", "sample", command=[target / "bin" / "enfilade", "serve"])
    where = "from django.conf import settings; print(*map(__import__, settings.OWN_APPS))"
    assert museum.python(where).count(str(target)) == 5
    curator = site.first_curator()
    visitors_pages = ("/account/sign-up/", "/admin/visitors/visitor/")
    for path in ("/", "/corridors/for-you/", "/training/", "/admin/", "/api/v1/docs", *visitors_pages):
        page = curator.get(path)
        assets = set(re.findall(r'"(/(?:static|images)/[^" ]+)', page.text))
        assert page.ok
        assert assets
        assert [asset for asset in assets if not curator.get(asset).ok] == []
    assert "Tableaux" in curator.get("/admin/?lang=fr").text
