import asyncio
import signal
import subprocess
import sys

import pytest

import qa_lexsem

mcp = pytest.importorskip("mcp")

from qa_lexsem.integrations.mcp import create_server  # noqa: E402


def talk(server, conversation):
    async def run():
        async with mcp.Client(server, read_timeout_seconds=120) as client:
            return await conversation(client)

    return asyncio.run(run())


@pytest.fixture(scope="module")
def server(en_kb):
    with qa_lexsem.load(en_kb) as lex:
        yield create_server(lex)


def call(server, tool, **arguments):
    return talk(server, lambda client: client.call_tool(tool, arguments))


def test_the_command_answers_over_standard_input_and_leaves_the_file_alone(nl_kb):
    before = nl_kb.read_bytes()
    command = mcp.StdioServerParameters(command=sys.executable, args=["-m", "qa_lexsem", "mcp", str(nl_kb)])
    first = call(command, "answer", question="Welke veerboot zonk bij Utö?").structured_content["answers"][0]
    assert first["text"] == "Estonia" and "Utö" in first["evidence"][0]["sentence"]
    assert nl_kb.read_bytes() == before


def test_an_interrupt_stops_the_command_while_it_waits_for_input(nl_kb):
    command = [sys.executable, "-m", "qa_lexsem", "mcp", nl_kb]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"Serving" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT


def test_every_tool_is_read_only_and_described(server):
    tools = talk(server, lambda client: client.list_tools()).tools
    names = "answer rerank define labels members holders roles neighbours entities timeline search passage"
    assert [tool.name for tool in tools] == names.split()
    assert all(tool.annotations.read_only_hint and tool.description and tool.output_schema for tool in tools)


@pytest.mark.parametrize(
    ("tool", "arguments", "field", "value", "quoted"),
    [
        ("define", {"name": "Swissair"}, "text", "Swiss airline", "a Swiss airline"),
        ("labels", {"name": "Sabena"}, "label", "airline", "Belgian airline"),
        ("members", {"noun": "violinist"}, "name", "Martin Ashby", "violinist Martin Ashby"),
        ("holders", {"role": "mayor", "organisation": "Paris"}, "text", "Jean Tiberi", "mayor of Paris"),
        ("timeline", {"role": "coach", "organisation": "PSV"}, "since", 1987, "from 1987 to 1990"),
        ("roles", {"name": "Tiberi"}, "organisation", "Paris", "mayor of Paris"),
    ],
)
def test_a_look_up_comes_with_its_source_sentence(server, tool, arguments, field, value, quoted):
    first = call(server, tool, **arguments).structured_content["items"][0]
    assert first[field] == value and quoted in first["evidence"][0]["sentence"]


def test_neighbours_and_rerank(server):
    assert call(server, "neighbours", word="ferry", limit=1).structured_content["items"][0]["word"] == "ship"
    candidates = [{"text": "Tallinn", "score": 0.5}, {"text": "Estonia", "score": 0.4}]
    reranked = call(server, "rerank", question="Which ferry sank?", candidates=candidates).structured_content
    assert [answer["text"] for answer in reranked["answers"]] == ["Estonia", "Tallinn"]


def test_a_sentence_is_found_and_read_in_its_passage(server):
    (best,) = call(server, "search", query="Swissair stake", limit=1).structured_content["items"]
    passage = call(server, "passage", sentence_id=best["sentence_id"], reach=1).structured_content["items"]
    assert [each["sentence"] for each in passage][1:] == [
        best["sentence"],
        "Swissair lost money on its partner Sabena.",
    ]


def test_nil_is_no_error(server):
    result = call(server, "answer", question="Who is Zork?")
    assert not result.is_error and result.structured_content["answers"] == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"question": "  "}, "empty"),
        ({"question": "x" * 1001}, "1,001 characters; the limit is 1,000"),
        ({"question": "Which ferry?", "candidates": [{"text": "a"}] * 1001}, "the limit is 1,000"),
        ({"question": "Which ferry?", "candidate": []}, "no field 'candidate'. Choose from: question"),
        ({"question": "Which ferry?", "candidates": [{"text": "a", "scor": 1}]}, "no field 'scor'"),
        ({"question": "Which ferry?", "candidates": [{"text": "a", "context": 0.5}]}, "context"),
    ],
)
def test_a_mistake_tells_the_agent_its_cause(server, arguments, cause):
    result = call(server, "answer", **arguments)
    assert result.is_error and cause in result.content[0].text
