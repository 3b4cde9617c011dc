import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from threading import Barrier, Event

import pytest

from solver.errors import InputError
from solver.reading import Upload
from solver.web import create_app, limits, weight
from solver.web.lanes import Busy, Lanes
from solver.web.submission import Submission
from tests.support.clients import right_answers

POINTS = "(4, 11), (8, 4), (13, 5), (7, 14)"


def test_only_the_named_hosts_are_answered(client):
    assert client.get("/", base_url="http://127.0.0.1:8000").status_code == 200
    refused = client.get("/", base_url="http://pca.example")
    assert refused.status_code == 400 and "host name" in refused.text
    hosted = create_app("pca.example").test_client()
    assert hosted.get("/", base_url="https://pca.example").status_code == 200
    assert hosted.get("/", base_url="http://localhost").status_code == 400
    with pytest.raises(ValueError, match="host"):
        create_app([])


def test_it_can_be_hosted_under_a_path(client):
    base = "http://localhost/pca/"
    assert client.post("/", base_url=base, data={"problem": POINTS}).location.startswith("/pca/?")
    for path in ("/", "/check", "/practice"):
        page = client.get(path, base_url=base, query_string={"problem": POINTS, "seed": 1}).text
        assert set(re.findall(r'(?:href|src|action|source)="(/[^/"]*)', page)) == {"/pca"}


@pytest.mark.parametrize(
    ("method", "headers", "status"),
    [
        ("POST", {"Origin": "http://localhost"}, 200),
        ("POST", {"Origin": "http://other.example"}, 403),
        ("POST", {"Origin": "http://localhost:81"}, 403),
        ("POST", {"Origin": "null"}, 403),
        ("POST", {"Sec-Fetch-Site": "same-origin"}, 200),
        ("POST", {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"}, 403),
        ("GET", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ("GET", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403),
    ],
)
def test_other_sites_may_only_link(client, method, headers, status):
    assert client.open("/", method=method, headers=headers).status_code == status


def test_every_reply_has_the_policy(client):
    for path in ("/", "/nowhere", "/assets/1/site.css"):
        policy = client.get(path).headers["Content-Security-Policy"]
        assert "default-src 'none'; script-src 'self';" in policy


def test_a_request_past_the_limit_or_damaged_is_refused(client):
    reply = client.post("/", data={"problem": "1" * limits.REQUEST_BYTES})
    assert reply.status_code == 413 and "8 MB" in reply.text
    assert client.post("/", data={"kept_name": "a.csv", "kept_content": "é"}).status_code == 400
    assert client.post("/", data={"problem": POINTS, "download": "exe"}).status_code == 400


def test_no_file_that_a_request_names_is_read(client, tmp_path):
    (table := tmp_path / "marks.csv").write_text("private,b\n4,11\n8,4\n13,5\n")
    (tmp_path / "wording").mkdir()
    (tmp_path / "wording" / "answer.md").write_text("private")
    for path, fields in [
        ("/", {"problem": str(table)}),
        ("/", {"problem": f"table: {table}"}),
        ("/", {"problem": f"data: {POINTS}\ntemplates: {tmp_path}"}),
        ("/", {"problem": POINTS, "templates": str(tmp_path), "table": str(table)}),
        ("/check", {"problem": POINTS, "others": str(table)}),
    ]:
        page = client.get(path, query_string=fields).text
        assert "private" not in page
        assert ('class="error"' in page) == ("templates" not in fields)
    assert client.get("/assets/1/base.html").status_code == 404


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"problem": POINTS}, "light"),
        ({"problem": "covariance: [2 √2; √2 3]"}, "light"),
        ({"problem": "(1, 2"}, "light"),
        ({"problem": POINTS, "digits": "50"}, "heavy"),
        ({"problem": "(1e99, 1), (2, 3), (4, 7)"}, "heavy"),
        ({"problem": "(1e-99, 1), (2, 3), (4, 7)"}, "heavy"),
        ({"problem": "covariance: [a b; b a]"}, "heavy"),
        ({"problem": "eigenvalues: 9, 8, 7, 6, 5, 4, 3"}, "heavy"),
        ({"problem": "1,2,3,4,5,6\n6,5,4,3,2,1"}, "heavy"),
        ({"problem": "1,2\n3,5\n" * 101}, "heavy"),
    ],
)
def test_only_what_is_sure_to_be_quick_is_light(fields, expected):
    assert weight.of_solving(Submission(fields)) == expected


def test_a_workbook_is_not_opened_to_weigh_it():
    assert weight.of_solving(Submission({}, Upload("a.xlsx", b"PK\x03\x04"))) == "heavy"


def test_a_heavy_job_is_stopped_at_the_limit_and_gives_up_its_place(monkeypatch):
    lanes = Lanes()
    with monkeypatch.context() as patch:
        patch.setattr(limits, "SECONDS", 0.2)
        for _ in range(limits.RUNNING + 1):
            with pytest.raises(InputError, match="longer than"):
                lanes.run(partial(time.sleep, 5), "heavy")
    assert lanes.run(partial(pow, 2, 10), "heavy") == 1024


def test_a_full_queue_refuses_heavy_requests_and_lets_light_ones_by(monkeypatch):
    monkeypatch.setattr(limits, "WAITING", 0)
    app = create_app()
    with ExitStack() as turns:
        for _ in range(limits.RUNNING):
            turns.enter_context(app.extensions["lanes"].heavy.turn())
        busy = app.test_client().post("/", data={"problem": POINTS, "download": "pdf"})
        assert busy.status_code == 503 and POINTS in busy.text
        assert "30.3849" in app.test_client().get("/", query_string={"problem": POINTS}).text


def test_searches_take_turns(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 0.05)
    lanes, started, over = Lanes(), Barrier(limits.RUNNING + 1), Event()
    with ThreadPoolExecutor(limits.RUNNING) as pool:
        for _ in range(limits.RUNNING):
            pool.submit(lanes.run, lambda: (started.wait(20), over.wait(20)), "search")
        started.wait(20)
        with pytest.raises(Busy):
            lanes.run(int, "search")
        over.set()
    assert lanes.run(int, "search") == 0


def test_clients_at_once_get_their_own_answers(address):
    assert right_answers(address, clients=6, requests=4) == 24


def test_a_busy_port_is_a_clear_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "solver", "serve", "--port", str(port)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert done.stderr.startswith(f"Error: Cannot listen on port {port}: it is in use.")


def test_the_docs_state_each_limit():
    text = (Path(__file__).parents[2] / "docs" / "web.md").read_text(encoding="utf-8")
    for name, value in vars(limits).items():
        if name.isupper():
            figure = f"{value // 10**6} MB" if name.endswith("BYTES") else f"{value:,}"
            assert re.search(rf"\b{figure}\b", text), name
