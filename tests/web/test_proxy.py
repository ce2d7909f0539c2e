"""The server behind nginx, under a host name of the proxy's."""

import shutil
import socket
import subprocess
from contextlib import closing
from http.client import HTTPConnection

import pytest

from .steps import expect, press

CONFIGURATION = """
master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port};
        location / {{ proxy_pass {server}; proxy_set_header Host $http_host; }}
    }}
}}
"""


@pytest.fixture
def port(site, tmp_path):
    if not (nginx := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        pytest.skip("nginx is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "nginx.conf").write_text(CONFIGURATION.format(port=port, server=site.address))
    command = [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "errors.log"]
    subprocess.run(command, check=True)  # returns once it listens
    yield port
    subprocess.run([*command, "-s", "stop"], check=True)


def test_the_allowed_name_can_review_and_another_is_refused(port, site, tab):
    page = tab(f"http://{site.proxied}:{port}/review")
    word = press(page, "a")
    assert site.verdicts == {word: True}
    page.get_by_role("link", name="Ask").click()
    page.get_by_role("link", name="Who is").click()
    expect(page.locator(".best")).to_be_visible()

    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("GET", "/review", headers={"Host": f"other.localhost:{port}"})
        refusal = connection.getresponse()
        assert refusal.status == 400 and b"--allow-host" in refusal.read()
