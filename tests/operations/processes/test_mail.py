"""Password resets through a real mail server that insists on TLS and a password."""

import email
import re
import ssl
from email.policy import default

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.certificates import self_signed
from tests.support.servers import free_port

LOGIN = "post%40museum.example:p%2Fss%20word"
NEW = "another long walk"
WARNING = "password reset could not be sent"


class MailServer:
    def __init__(self, folder, scheme):
        self.inbox, self.refusal, self.port = [], None, free_port()
        self.certificate, key = self_signed(folder)
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.certificate, key)
        if scheme == "smtp+tls":
            tls = {"tls_context": context, "require_starttls": True}
        else:
            tls = {"ssl_context": context, "auth_require_tls": False}
        self.controller = Controller(self, "127.0.0.1", self.port, authenticator=self.authenticate, **tls)
        self.url = f"{scheme}://{LOGIN}@localhost:{self.port}"

    def authenticate(self, server, session, envelope, mechanism, given):
        return AuthResult(success=given == (b"post@museum.example", b"p/ss word"), handled=False)

    async def handle_DATA(self, server, session, envelope):
        if self.refusal or not session.authenticated:
            return self.refusal or "530 Authentication required"
        self.inbox.append(email.message_from_bytes(envelope.content, policy=default))
        return "250 OK"


@pytest.fixture
def mail(request, museum, tmp_path):
    server = MailServer(tmp_path, getattr(request, "param", "smtp+tls"))
    server.controller.start()
    museum.environment |= {"ENFILADE_MAIL_URL": server.url, "SSL_CERT_FILE": str(server.certificate)}
    yield server
    server.controller.stop()


def ask(site, address="ada@museum.example"):
    return site.client().submit("/account/reset/", email=address)


@pytest.mark.parametrize("mail", ["smtp+tls", "smtp+ssl"], indirect=True)
def test_a_reset_arrives_and_a_refused_one_is_told_to_all_concerned(museum, mail):
    site = museum.serve()
    curator = site.first_curator()
    mail.refusal = "451 Try again later"
    assert "could not send email" in ask(site).text
    assert WARNING in curator.get("/admin/").text

    mail.refusal = None
    assert "on its way" in ask(site).text
    assert WARNING not in curator.get("/admin/").text
    (message,) = mail.inbox
    link = re.search(rf"{site.address}(/\S+)", message.get_content())[1]
    curator.submit(link, new_password1=NEW, new_password2=NEW)
    assert site.client().submit("/admin/", username="ada", password=NEW).url.endswith("/admin/")


@pytest.mark.parametrize("fault", ["password", "certificate"])
def test_a_wrong_password_or_certificate_sends_nothing_and_names_no_account(museum, mail, fault):
    if fault == "password":
        museum.environment["ENFILADE_MAIL_URL"] = mail.url.replace("word", "wrong")
    else:
        del museum.environment["SSL_CERT_FILE"]
    site = museum.serve()
    site.first_curator()
    for address in ("ada@museum.example", "nobody@museum.example"):
        reply = ask(site, address)
        assert (reply.status_code, "could not send email" in reply.text) == (503, True)
    assert mail.inbox == []
    assert "ENFILADE_MAIL_URL" in site.log
    assert "ss wrong" not in site.log
