"""Many clients at once, each with problems of its own whose answers NumPy gives."""

import html
import json
import random
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import numpy as np


def connect(address):
    return closing(HTTPConnection(address.removeprefix("http://"), timeout=100))


def fetch(connection, path, fields, method="GET"):
    query = urlencode(fields)
    if method == "GET":
        connection.request("GET", f"{path}?{query}")
    else:
        connection.request(
            "POST", path, query, {"Content-Type": "application/x-www-form-urlencoded"}
        )
    reply = connection.getresponse()
    return reply.status, reply.read().decode(errors="replace")


def fresh_points(chance, n, p):
    """As text and as an array, with no eigenvalue so small that it would be written otherwise."""
    while True:
        rows = [tuple(chance.randint(0, 30) for _ in range(p)) for _ in range(n)]
        if np.linalg.eigvalsh(np.corrcoef(np.array(rows).T + np.eye(p, n) / 1e9))[0] > 0.05:
            return ", ".join(map(str, rows)), np.array(rows)


def _is_answered_rightly(connection, chance, turn):
    p, standardize = chance.choice([2, 2, 3, 4]), chance.random() < 0.3
    text, rows = fresh_points(chance, p + 4, p)
    matrix = (np.corrcoef if standardize else np.cov)(rows.T)
    values, vectors = (x[..., ::-1] for x in np.linalg.eigh(matrix))
    fields = {"problem": text, "standardize": "yes" * standardize}
    if turn % 4 == 0:
        _, body = fetch(connection, "/", {**fields, "download": "json"})
        results = json.loads(body)["results"]
        found = [[x["value"] for x in vector] for vector in results["eigenvectors"]]
        return np.allclose([x["value"] for x in results["eigenvalues"]], values) and np.allclose(
            matrix @ np.transpose(found), np.transpose(found) * values
        )
    if turn % 4 == 1:
        answers = {f"my.eigenvalues.pc{k + 1}": f"{x:.5f}" for k, x in enumerate(values)}
        answers |= {f"my.eigenvectors.pc1.{j + 1}": f"{x:.5f}" for j, x in enumerate(vectors[:, 0])}
        _, body = fetch(connection, "/check", fields | answers)
        return text in html.unescape(body) and body.count('class="verdict correct"') == 2
    _, body = fetch(connection, "/", fields)
    answer = body.partition('class="answer"')[2]
    written = np.array([float(x) for x in re.findall(r"<mn>(\d+\.?\d*)</mn>", answer)] or [0])
    return text in html.unescape(body) and all(abs(written - x).min() < 5.1e-5 for x in values)


def right_answers(address, clients, requests):
    """How many of their pages, downloads and checks are right."""

    def client(seed):
        chance = random.Random(seed)
        with connect(address) as connection:
            return sum(_is_answered_rightly(connection, chance, seed + i) for i in range(requests))

    with ThreadPoolExecutor(clients) as pool:
        return sum(pool.map(client, range(clients)))
