"""How the museum talks to the services that it is given."""

import re
import sys

import pytest

from tests.support.servers import SecureRedis

CONNECT = "from enfilade.celery import app; app.connection_for_write().ensure_connection(max_retries=0)"


@pytest.fixture(scope="module")
def secure_redis():
    with SecureRedis() as server:
        yield server


@pytest.mark.parametrize(
    ("address", "refusal"),
    [
        ("localhost:{port}/0", "self.signed certificate"),
        ("localhost:{port}/0?ssl_check_hostname=true", "self.signed certificate"),
        ("127.0.0.1:{port}/0?ssl_ca_certs={certificate}", "mismatch"),
        ("localhost:{port}/0?ssl_cert_reqs=Required", "REDIS_URL cannot be used"),
        ("localhost:{port}/0?ssl_ca_certs={certificate}", None),
    ],
)
def test_redis_over_tls_must_prove_who_it_is(install, secure_redis, address, refusal):
    url = "rediss://" + address.format(port=secure_redis.port, certificate=secure_redis.certificate)
    process = install(REDIS_URL=url).start(sys.executable, "-c", CONNECT)
    assert (process.popen.wait(120) == 0) == (refusal is None), process.log
    assert refusal is None or re.search(refusal, process.log), process.log


def test_s3_is_sent_no_checksum_that_it_did_not_ask_for(install, s3):
    store = (
        "from django.core.files.base import ContentFile; from django.core.files.storage import default_storage as s;"
        "s.connection.meta.client.meta.events.register('before-send.s3', lambda request, **_: print(*request.headers));"
        "s.open(s.save('small', ContentFile(b'x'))).read(); s.save('in-parts', ContentFile(bytes(9 << 20)))"
    )
    headers = install(**s3.environment).python(store).lower()
    assert {"small", "in-parts"} <= set(s3.names())
    assert "authorization" in headers
    assert "checksum" not in headers
