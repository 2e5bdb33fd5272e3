"""Load `nextlib serve` on loopback with concurrent clients; report errors, throughput, latency and memory.

Run: python benchmarks/load.py [--model FILE] [--clients 32] [--seconds 60]
"""

import argparse
import http.client
import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil

WARM_UP_SECONDS = 10
MEMORY_SAMPLES = 6
ALLOWED_GROWTH = 1.02


def ask(connection, path, body=None):
    headers = {"Content-Type": "application/json"}
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    content = response.read()
    if response.status != 200:
        raise http.client.HTTPException(f"{response.status}: {content[:200]}")
    return content


def connect(port):
    return http.client.HTTPConnection("127.0.0.1", port, timeout=60)


def common_names(port):
    """Each served ecosystem's widely used libraries, to draw projects from."""
    connection = connect(port)
    names = {}
    for ecosystem in json.loads(ask(connection, "/v1/ecosystems"))["ecosystems"]:
        query = "k=100" + (f"&ecosystem={ecosystem}" if ecosystem else "")
        answers = (
            json.loads(ask(connection, f"/v1/complete?prefix={letter}&{query}")) for letter in "aeiost"
        )
        names[ecosystem] = sorted({name for answer in answers for name in answer["libraries"]})
    return names


def client(port, names, seed, until):
    """Ask one new question after another, so that no cache can answer."""
    chance, connection = random.Random(seed), connect(port)
    latencies, errors = [], []
    while (start := time.perf_counter()) < until:
        ecosystem = chance.choice(list(names))
        libraries = chance.choices(names[ecosystem], k=chance.randint(1, 20))
        question = {"ecosystem": ecosystem, "libraries": libraries, "novelty": chance.choice([0, 0, 0.5])}
        try:
            ask(connection, "/v1/recommend", question)
            latencies.append(time.perf_counter() - start)
        except (OSError, http.client.HTTPException) as error:
            errors.append(repr(error))
            connection.close()
    return latencies, errors


def load(server, port, names, seeds, seconds):
    start, spent = time.perf_counter(), sum(server.cpu_times()[:2])
    memory = [server.memory_info().rss / 2**20]
    with ThreadPoolExecutor(len(seeds)) as pool:
        clients = [pool.submit(client, port, names, seed, start + seconds) for seed in seeds]
        for _ in range(MEMORY_SAMPLES):
            time.sleep(seconds / MEMORY_SAMPLES)
            memory.append(server.memory_info().rss / 2**20)
    latencies = [value for future in clients for value in future.result()[0]]
    errors = [error for future in clients for error in future.result()[1]]
    return {
        "requests": len(latencies) + len(errors),
        "errors": len(errors),
        "first_errors": errors[:3],
        "per_second": round(len(latencies) / (time.perf_counter() - start), 1),
        "p50_ms": round(1000 * np.percentile(latencies, 50)),
        "p99_ms": round(1000 * np.percentile(latencies, 99)),
        "server_cpu_ms_each": round(1000 * (sum(server.cpu_times()[:2]) - spent) / len(latencies), 1),
        "resident_mib": [round(value, 1) for value in memory],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    words = [sys.executable, "-m", "nextlib", "serve", "--port", "0"]
    server = psutil.Popen(
        words + (["--model", options.model] if options.model else []), stderr=subprocess.PIPE, text=True
    )
    try:
        line = server.stderr.readline()
        if not line.startswith("Serving on"):
            sys.exit(line)
        port = int(line.split()[2].rpartition(":")[2])
        names = common_names(port)
        load(server, port, names, range(-1000, -1000 + options.clients), WARM_UP_SECONDS)
        report = load(server, port, names, range(options.clients), options.seconds)
    finally:
        server.terminate()
        print(server.communicate()[1], end="", file=sys.stderr)
    print(json.dumps(report))
    if report["errors"] or report["resident_mib"][-1] > ALLOWED_GROWTH * report["resident_mib"][0]:
        sys.exit("there were errors, or memory grew")


if __name__ == "__main__":
    main()
