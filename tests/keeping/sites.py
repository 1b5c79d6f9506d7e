"""Real sites for these tests."""

import gzip
import json
import os
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
URL = os.environ.get("DATABASE_URL", "")
ON_POSTGRES = URL.startswith("postgres")


def lines_of(content):
    return [json.loads(line) for line in gzip.decompress(content).splitlines()]


def packed(lines):
    return gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode(), 1)


def tables_in(content):
    """Each model's rows, as dictionaries."""
    tables = {}
    for line in lines_of(content)[1:-1]:
        if isinstance(line, dict):
            rows, fields = tables.setdefault(line["model"], []), line["fields"]
        else:
            rows.append(dict(zip(fields, line, strict=True)))
    return tables


def done(site, *arguments):
    ran = site.naus(*map(str, arguments))
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def refused(site, *arguments):
    ran = site.naus(*map(str, arguments))
    assert (ran.returncode, "Traceback" in ran.stderr) == (1, False), ran.stderr
    return ran.stderr
