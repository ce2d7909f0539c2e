import shutil
import socket
import weakref

import pytest

import qa_lexsem
from qa_lexsem import LexsemError, web

pytest.importorskip("fastapi")
from fastapi.testclient import TestClient

from qa_lexsem.web.app import create_app

VERDICTS = "/api/review/verdicts"
ACCEPT = {"word": "Bursar ", "verdict": "accept"}


@pytest.fixture
def lex(en_kb, tmp_path):
    with qa_lexsem.load(shutil.copy(en_kb, tmp_path)) as loaded:
        yield loaded


def client(lex, **options):
    return TestClient(create_app(lex, **options), base_url="http://localhost:8000")


@pytest.mark.parametrize(
    ("host", "allowed", "status"),
    [
        ("127.0.0.1:8000", [], 200),
        ("[::1]:8000", [], 200),
        ("LOCALHOST", [], 200),
        ("other.example", [], 400),
        ("localhost.other.example", [], 400),
        ("[", [], 400),
        ("192.0.2.7:8000", [], 400),
        ("192.0.2.7:8000", ["0.0.0.0"], 200),
        ("other.example", ["0.0.0.0"], 400),
        ("desk.example:8000", ["Desk.example"], 200),
    ],
)
def test_only_our_own_host_names_are_answered(lex, host, allowed, status):
    assert client(lex, allowed_hosts=allowed).get("/review", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://localhost:8000"}, 200),
        ({"Origin": "http://localhost:8000", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_a_cross_origin_write_is_refused(lex, headers, status):
    assert client(lex).post(VERDICTS, json=ACCEPT, headers=headers).status_code == status
    assert lex.kb.roles.current().verdicts == ({"bursar": True} if status == 200 else {})


def test_pages_load_nothing_from_elsewhere_and_cannot_be_framed(lex):
    policy = client(lex).get("/review").headers["Content-Security-Policy"]
    assert "default-src 'self';" in policy
    assert "frame-ancestors 'none'" in policy


def test_a_large_request_is_refused(lex):
    assert client(lex, max_request_bytes=20).post(VERDICTS, json=ACCEPT).status_code == 413


@pytest.mark.parametrize(
    "body",
    [
        '{"word": " ", "verdict": "accept"}',
        '{"word": "\\ud800", "verdict": "accept"}',
        '{"word": NaN, "verdict": "accept"}',
        '{"word": "bursar", "verdict": "maybe"}',
        '{"word": "bursar"}',
        "{",
    ],
)
def test_a_mistake_gets_a_message(lex, body):
    response = client(lex).post(VERDICTS, content=body, headers={"Content-Type": "application/json"})
    assert response.status_code in (400, 422)
    assert isinstance(response.json()["detail"], str)
    assert lex.kb.roles.current().verdicts == {}


def test_the_server_follows_a_rebuild_and_lets_go_of_the_old_file(lex, nl_kb, tmp_path):
    http = client(lex)

    def proposed():
        return {each["word"] for each in http.get("/api/review/proposals").json()["proposals"]}

    assert "harbourmaster" in proposed()
    replaced = weakref.ref(lex.kb)
    shutil.copy(nl_kb, rebuilt := tmp_path / "rebuilt")
    rebuilt.replace(lex.kb.path)
    assert http.get("/api/labels?name=Sabena").json()["items"][0]["label"] == "luchtvaartmaatschappij"
    assert replaced() is None
    assert "havenmeester" in proposed()


def test_a_port_in_use_is_a_clear_error(en_kb):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(LexsemError, match="--port"):
        web.serve(en_kb, port=taken.getsockname()[1])


def test_the_knowledge_base_is_closed_when_the_server_stops(lex, monkeypatch):
    monkeypatch.setattr(qa_lexsem, "load", lambda path: lex)
    monkeypatch.setattr("uvicorn.Server.run", lambda server, listeners: None)
    web.serve(lex.kb.path, port=0)
    with pytest.raises(LexsemError, match="closed"):
        lex.labels("Sabena")


@pytest.mark.parametrize("command", [("serve", "--port", "0"), ("mcp",)])
def test_both_servers_read_the_weights_that_they_are_given(cli, en_kb, tmp_path, command):
    pytest.importorskip("mcp")
    done = cli(*command, en_kb, "--weights", tmp_path / "missing.json")
    assert done.returncode and "missing.json" in done.stderr
