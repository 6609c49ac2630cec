"""Hermes's mailbox in Dovecot, and an SMTP server that keeps what Hermes sends. Both use TLS on loopback."""

import email
import grp
import imaplib
import os
import pwd
import shutil
import ssl
import subprocess
import tempfile
from contextlib import contextmanager
from email.message import EmailMessage
from email.policy import default
from email.utils import formatdate, make_msgid
from pathlib import Path

from support.rig import free_port, serving
from support.waiting import wait_for

BOT, SAM, PASSWORD = "hermes@example.com", "sam@example.com", "test"
DOVECOT = shutil.which("dovecot") or shutil.which("/usr/sbin/dovecot")

_CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = /dev/stderr
protocols = imap
listen = 127.0.0.1
ssl_cert = <{folder}/cert.pem
ssl_key = <{folder}/key.pem
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:~
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail
}}
service anvil {{
  chroot =
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = 0
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


def is_installed():
    """Dovecot 2.4 reads another form of configuration."""
    return bool(DOVECOT) and subprocess.check_output([DOVECOT, "--version"]).startswith(b"2.3")


def text(mail):
    body = mail.get_body(["plain"])
    return body.get_content().replace("\r\n", "\n") if body else ""


class MailServer:
    def __init__(self, certificate):
        self.certificate, self.imap_port, self.smtp_port = certificate, free_port(), free_port()
        self.received, self._read = [], 0

    def hermes_env(self):
        return {
            "EMAIL_ADDRESS": BOT,
            "EMAIL_PASSWORD": PASSWORD,
            "EMAIL_IMAP_HOST": "127.0.0.1",
            "EMAIL_IMAP_PORT": str(self.imap_port),
            "EMAIL_SMTP_HOST": "127.0.0.1",
            "EMAIL_SMTP_PORT": str(self.smtp_port),
            "EMAIL_ALLOWED_USERS": SAM,
            "EMAIL_HOME_ADDRESS": SAM,
            "EMAIL_TRUST_FROM_HEADER": "true",
            "EMAIL_POLL_INTERVAL": "1",
            "SSL_CERT_FILE": str(self.certificate),
        }

    def send(self, subject, body, in_reply_to=None):
        """From Sam to Hermes."""
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = f"Sam <{SAM}>", BOT, subject
        mail["Date"], mail["Message-ID"] = formatdate(), make_msgid(domain="example.com")
        if in_reply_to:
            mail["In-Reply-To"] = mail["References"] = in_reply_to
        mail.set_content(body)
        tls = ssl.create_default_context(cafile=self.certificate)
        with imaplib.IMAP4_SSL("127.0.0.1", self.imap_port, ssl_context=tls, timeout=30) as imap:
            imap.login(BOT, PASSWORD)
            assert imap.append("INBOX", None, None, mail.as_bytes())[0] == "OK"

    def reply(self, mail, body):
        """Above the quoted mail, as most mail programs do."""
        quote = "\n".join(f"> {line}" for line in text(mail).splitlines())
        opening = f"On {mail['Date'].datetime:%a, %b %d, %Y at %H:%M} <{BOT}> wrote:"
        subject = f"Re: {mail['Subject'].removeprefix('Re: ')}"
        self.send(subject, f"{body}\n\n{opening}\n{quote}", mail["Message-ID"])

    def expect(self, wanted):
        """Sam's next mail that holds the text. Earlier ones are passed over."""

        def find():
            return next((each for each in self.received[self._read :] if wanted in text(each)), None)

        try:
            found = wait_for(find, repr(wanted))
        except AssertionError as error:
            raise AssertionError(f"{error}; got {list(map(text, self.received[self._read :]))}") from None
        self._read = self.received.index(found) + 1
        return found

    async def handle_DATA(self, _server, _session, envelope):  # noqa: N802
        if envelope.rcpt_tos != [SAM]:
            return "550 No such mailbox"
        self.received.append(email.message_from_bytes(envelope.content, policy=default))
        return "250 OK"


@contextmanager
def running():
    # Not in pytest's folder, which only its owner may enter: under root, Dovecot works as nobody.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=127.0.0.1"
        address = ["-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run(["openssl", *request.split(), *address], cwd=folder, check=True, capture_output=True)
        server = MailServer(folder / "cert.pem")
        with _imap(folder, server.imap_port), _smtp(folder, server):
            yield server


def _imap(folder, port):
    user = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")
    (folder / "mail").mkdir()
    shutil.chown(folder / "mail", user.pw_uid)
    names = {"user": user.pw_name, "group": grp.getgrgid(user.pw_gid).gr_name}
    (config := folder / "dovecot.conf").write_text(
        _CONFIG.format(folder=folder, port=port, password=PASSWORD, **names)
    )
    return serving([DOVECOT, "-F", "-c", config], port, folder / "log")


@contextmanager
def _smtp(folder, server):
    # Here, because only the environment of Hermes 0.19 has it.
    from aiosmtpd.controller import Controller
    from aiosmtpd.smtp import AuthResult

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    controller = Controller(
        server,
        "127.0.0.1",
        server.smtp_port,
        server_hostname="localhost",
        tls_context=tls,
        authenticator=lambda *_: AuthResult(success=True),
    )
    controller.start()
    try:
        yield
    finally:
        controller.stop()
