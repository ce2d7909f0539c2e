import json

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import qa_lexsem

pytest.importorskip("fastapi")
pytest.importorskip("httpx2")

from fastapi.testclient import TestClient

from qa_lexsem.web.app import MAX_REQUEST_BYTES, create_app

FERRIES = [{"text": "Tallinn", "score": 0.5}, {"text": "the ferry Estonia", "score": 0.4}]
FORM = {"Content-Type": "application/x-www-form-urlencoded"}  # what `curl -d` sends
BY_WORD = {"define": "name", "labels": "name", "roles": "name", "members": "noun", "neighbours": "word"}
BY_WORD |= {"entities": "name", "search": "query"}


@pytest.fixture(scope="module")
def api(en_kb):
    with qa_lexsem.load(en_kb) as lex, TestClient(create_app(lex), base_url="http://127.0.0.1") as client:
        yield client


def items(api, lookup, **query):
    return api.get(f"/api/{lookup}", params=query).raise_for_status().json()["items"]


def post(api, lookup, body):
    # Not `json=`: the client would refuse to send what a careless one does.
    return api.post(f"/api/{lookup}", content=json.dumps(body), headers={"Content-Type": "application/json"})


@pytest.mark.parametrize("typed", ["ferries", " Ferry ", "férry"])
def test_similar_words_are_found_however_the_word_is_typed(api, typed):
    assert items(api, "neighbours", word=typed) == items(api, "neighbours", word="ferry") != []


def test_a_body_that_is_not_sent_as_json_is_told_so(api):
    reply = api.post("/api/answer", content='{"question": "What is Sabena?"}', headers=FORM)
    assert reply.status_code == 422 and "Content-Type: application/json" in reply.json()["detail"]


def test_answer_agrees_with_python(api, en_kb):
    question = "Who is the mayor of Paris?"
    reply = post(api, "answer", {"question": question}).json()
    assert (reply["type"], reply["focus"], reply["organisation"]) == ("function", "mayor", "Paris")
    assert reply["answers"][0]["text"] == "Jean Tiberi"
    with qa_lexsem.load(en_kb) as lex:
        assert reply["answers"] == json.loads(json.dumps(lex.answer(question).to_dict()))["answers"]


def test_nil_is_an_empty_list(api):
    reply = post(api, "answer", {"question": "Who is Zork?"}).json()
    assert (reply["answers"], reply["status"]) == ([], "unknown")
    reply = post(api, "answer", {"question": "Why did the ferry sink?"}).json()
    assert (reply["answers"], reply["status"], reply["unsupported"]) == ([], "unsupported", "why")
    assert api.get("/api/labels?name=Zork").json() == {"total": 0, "items": []}


def test_rerank_says_which_candidate_moved_and_why(api):
    answers = post(api, "rerank", {"question": "Which ferry sank?", "candidates": FERRIES}).json()["answers"]
    assert [(a["text"], a["candidate"]) for a in answers] == [("the ferry Estonia", 1), ("Tallinn", 0)]
    assert "ferry" in " ".join(answers[0]["reasons"])


def test_answer_adds_to_candidates_and_rerank_does_not(api):
    body = {"question": "What is Swissair?", "candidates": [{"text": "a stake"}]}
    assert {a["text"] for a in post(api, "answer", body).json()["answers"]} >= {"Swiss airline", "a stake"}
    assert [a["text"] for a in post(api, "rerank", body).json()["answers"]] == ["a stake"]


def test_the_tables(api):
    assert items(api, "define", name="Nestlé")[0]["evidence"][0]["doc"] == "unilever"
    assert items(api, "labels", name="sabena")[0]["label"] == "airline"
    assert (
        items(api, "holders", role="chairman", organisation="Unilever", year=1990)[0]["text"]
        == "Floris Maljers"
    )
    assert ("coach", "PSV") in [(r["role"], r["organisation"]) for r in items(api, "roles", name="Hiddink")]
    ship = items(api, "neighbours", word="Ferry")[0]
    assert ship["word"] == "ship" and ship["shared"]


@pytest.mark.parametrize(
    ("lookup", "query"), [("members", {"noun": "city"}), ("neighbours", {"word": "ferry"})]
)
def test_pages_add_up_to_the_whole(api, lookup, query):
    whole = api.get(f"/api/{lookup}", params=query | {"limit": 1000}).json()
    assert whole["total"] == len(whole["items"]) > 2
    assert items(api, lookup, **query, limit=2) + items(api, lookup, **query, offset=2) == whole["items"]


def test_the_most_candidates_allowed_all_come_back(api):
    candidates = [{"text": f"ship {n}", "score": n} for n in range(1000)]
    answers = post(api, "rerank", {"question": "Which ferry sank?", "candidates": candidates}).json()[
        "answers"
    ]
    assert sorted(answer["candidate"] for answer in answers) == list(range(1000))


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({}, 422, "question"),
        ({"question": " "}, 400, "empty"),
        ({"question": "x" * 1001}, 422, "the question has 1,001 characters; the limit is 1,000."),
        ({"question": "Who is \ud800?"}, 422, "question"),
        ({"question": "Which?", "candidate": FERRIES}, 422, "candidate"),
        ({"question": "Which?", "candidates": ["Estonia"]}, 422, "candidates.0"),
        (
            {"question": "Which?", "candidates": [{"text": "a"}] * 1001},
            422,
            "1,001 candidates; the limit is 1,000",
        ),
        ({"question": "Which?", "candidates": [{"text": "a", "score": float("nan")}]}, 422, "finite"),
        (
            {"question": "Which?", "candidates": [{"text": "a", "context": "x" * 20_001}]},
            422,
            "limit is 20,000",
        ),
        ({"question": "Which?", "candidates": [{"text": "a", "context": float("nan")}]}, 422, "context"),
        ({"question": "Which?", "candidates": [{"text": "a", "scor": 1}]}, 422, "no field 'scor'"),
        ({"question": "Which?", "candidates": [{"text": "a", "confidence": 1}]}, 422, "from: text, score"),
        ({"question": "Which?", "\ud800": 1}, 422, "no field"),
        ({"question": "Which?", "candidates": [{"text": "a", "score": -3}, {"text": "b"}]}, 400, "score"),
        ({"question": "Which?", "host_nil": 7}, 422, "host_nil may be at most 1."),
        ({"question": "Which?", "host_nil": float("nan")}, 422, "host_nil"),
        ({"question": "Which?", "scale": "percent"}, 422, "'probability'"),
        ({"question": None}, 422, "question"),
        ([], 422, "dictionary"),
        ({"question": "x" * MAX_REQUEST_BYTES}, 413, "large"),
    ],
)
def test_a_refusal_names_its_cause(api, body, status, cause):
    response = post(api, "answer", body)
    assert response.status_code == status and cause in response.text.lower()


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("yaer=1990", "There is no field 'yaer'. Choose from: role, organisation, year"),
        ("year=nan", "year: Input should be a valid integer"),
        ("year=10000", "The year may be at most 9,999."),
        ("limit=0", "The limit must be at least 1."),
    ],
)
def test_a_mistake_in_a_query_is_refused(api, query, cause):
    response = api.get(f"/api/holders?role=chairman&organisation=Unilever&{query}")
    assert response.status_code == 422 and cause in response.json()["detail"]


def test_a_post_takes_nothing_from_its_query_and_no_misspelt_field(api):
    body = {"question": "Which ferry sank?", "candidates": FERRIES}
    assert "'limit'" in post(api, "rerank?limit=1", body).json()["detail"]
    assert "'top'" in post(api, "rerank", body | {"top": 1}).json()["detail"]


def test_a_timeline_has_the_holders_in_order_and_each_role_leads_to_its_holder(api):
    terms = items(api, "timeline", role="chairman", organisation="Unilever")
    assert [(t["person"], t["since"]) for t in terms] == [
        ("Floris Maljers", 1984),
        ("Morris Tabaksblat", 1994),
    ]
    roles = items(api, "roles", name="Hiddink")
    assert "coach of PSV" in [term["phrase"] for term in roles]
    for term in roles:
        holders = items(api, "holders", role=term["role"], organisation=term["organisation"])
        assert "Guus Hiddink" in [holder["text"] for holder in holders]
    assert items(api, "timeline", role="pope", organisation="") == []


@pytest.mark.parametrize("options", [{"host_nil": 0.1}, {"host_nil": True}, {"scale": "logit"}])
def test_the_hosts_doubt_and_scale_count_as_in_python(api, en_kb, options):
    def scores(**given):
        reply = post(api, "answer", {"question": "Which ferry sank?", "candidates": FERRIES, **given}).json()
        return reply["nil"], [answer["score"] for answer in reply["answers"]]

    with qa_lexsem.load(en_kb) as lex:
        result = lex.answer("Which ferry sank?", [qa_lexsem.Candidate(**each) for each in FERRIES], **options)
    assert scores(**options) == (result.nil, [answer.score for answer in result.answers]) != scores()


def test_entities(api):
    (hiddink,) = items(api, "entities", name="Hiddink")
    assert (hiddink["name"], hiddink["kind"]) == ("Guus Hiddink", "person") and "coach" in hiddink["classes"]
    assert items(api, "labels", name="Hiddink", entity=hiddink["key"]) == items(api, "labels", name="Hiddink")
    assert api.get("/api/labels?name=Sabena&entity=other").status_code == 400


def test_a_sentence_that_is_found_opens_its_passage(api):
    best = items(api, "search", query="Swissair stake")[0]
    assert best["sentence"].startswith("In 1995 Swissair") and best["title"] == "Sabena" and best["score"]
    passage = items(api, "passage", sentence_id=best["sentence_id"], reach=1)
    assert [each["sentence"].split()[0] for each in passage] == ["Sabena,", "In", "Swissair"]
    assert items(api, "passage", sentence_id=10**30) == []


@pytest.mark.parametrize("kb", ["nl_kb", "en_kb"])
def test_every_example_on_the_api_page_finds_something(request, kb):
    with qa_lexsem.load(request.getfixturevalue(kb)) as lex:
        client = TestClient(create_app(lex), base_url="http://127.0.0.1")
        forms = lxml.html.fromstring(client.get("/docs").text).forms
        assert len(forms) == len(client.get("/openapi.json").json()["paths"])
        for form in forms:
            if form.get("data-method") == "POST":
                assert post(client, form.get("id"), json.loads(form.find("textarea").text)).json()["answers"]
            else:
                query = {name: value for name, value in form.form_values() if value}
                assert items(client, form.get("id"), **query), query


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.text(max_size=12) | st.sampled_from(['" OR *', "NEAR(a b)", "'; --", "%", "\0", " ", "the", "of"]))
def test_any_text_is_a_look_up_or_a_refusal(api, text):
    responses = [api.get(f"/api/{lookup}", params={name: text}) for lookup, name in BY_WORD.items()]
    for role, organisation in ((text, "Unilever"), ("chairman", text), (text, text)):
        responses.append(api.get("/api/holders", params={"role": role, "organisation": organisation}))
    candidates = [{"text": text, "context": text, "score": 1e308}, {"text": "", "score": -1e308}]
    for question in (text, f"Which {text} sank?", f"Who is the mayor of {text}?"):
        responses.append(post(api, "answer", {"question": question, "candidates": candidates}))
    assert {response.status_code for response in responses} <= {200, 400, 422}


def test_openapi_states_the_limits(api):
    document = api.get("/openapi.json").json()
    assert {f"/api/{name}" for name in (*BY_WORD, "answer", "rerank", "holders")} <= set(document["paths"])
    assert document["components"]["schemas"]["RerankRequest"]["properties"]["candidates"]["maxItems"] == 1000
    page = api.get("/docs").text
    assert f"{MAX_REQUEST_BYTES:,} bytes" in page and "at most 1,000" in page
