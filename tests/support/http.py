"""HTTP requests that are sent exactly as written."""

import asyncio
from typing import NamedTuple

from prometheus_client.parser import text_string_to_metric_families

from tests.support.servers import eventually


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes


async def fetch(server, path, method="GET", **headers):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    lines = [f"{method} {path} HTTP/1.1", f"Host: 127.0.0.1:{server.port}"]
    lines += [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
    writer.write("\r\n".join([*lines, "", ""]).encode())
    head, _, body = (await asyncio.wait_for(reader.read(), 30)).partition(b"\r\n\r\n")
    writer.close()
    status, *fields = head.decode().split("\r\n")
    return Answer(int(status.split()[1]), dict(field.split(": ", 1) for field in fields), body)


async def metrics(server):
    """Each sample by its name, followed by its labels' values: `quietus_drops_total stalled`."""
    families = text_string_to_metric_families((await fetch(server, "/metrics")).body.decode())
    return {
        " ".join([sample.name, *sample.labels.values()]): sample.value
        for family in families
        for sample in family.samples
    }


async def metric_reaches(server, name, value):
    """Returns all the metrics of that moment."""

    async def reached():
        return (found := await metrics(server)).get(name) == value and found

    return await eventually(reached)
