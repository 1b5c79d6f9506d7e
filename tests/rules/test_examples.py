"""Each line of each `examples/*.jsonl` is one test, run through the rules and tables that the pages use."""

import json
from pathlib import Path

from tests.dice import scripted
from tests.rules.example_names import RULES


def pytest_generate_tests(metafunc):
    folder = Path(metafunc.config.getoption("--examples") or Path(__file__).parent / "examples")
    cases = {
        f"{path.stem}:{number}": json.loads(line)
        for path in sorted(folder.glob("*.jsonl"))
        for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1)
        if line.strip()
    }
    assert cases, f"There are no cases in {folder}."
    metafunc.parametrize("case", cases.values(), ids=cases.keys())


def test_a_rule_gives_the_worked_answer(case):
    assert case["rule"] in RULES, f"There is no rule called {case['rule']}."
    with scripted(*case["dice"]) as dice:
        found = RULES[case["rule"]](dice, **case["given"])
    assert {key: found[key] for key in case["expect"]} == case["expect"]
