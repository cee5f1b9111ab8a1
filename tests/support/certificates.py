import shutil
import subprocess

from tests.support.skipping import skip_for_lack_of


def self_signed(folder):
    """The files of a new certificate for the name `localhost`, and of its key."""
    if not shutil.which("openssl"):
        skip_for_lack_of("OpenSSL: install the `openssl` package")
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=mock -addext subjectAltName=DNS:localhost"
    subprocess.run([*command.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    return certificate, key
