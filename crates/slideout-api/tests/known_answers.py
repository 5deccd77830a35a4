"""Holds a program to the known answers: `known_answers.py PROGRAM [ARGUMENT...]`.

The program reads lines of `TO REQUEST`, and prints one answer for each.
"""

import json
import subprocess
import sys
from pathlib import Path

LINES = Path(__file__).with_name("known-answers.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


def matches(expected, actual):
    if isinstance(expected, dict):
        return isinstance(actual, dict) and all(
            key in actual and matches(value, actual[key]) for key, value in expected.items()
        )
    if isinstance(expected, list):
        same_length = isinstance(actual, list) and len(actual) == len(expected)
        return same_length and all(map(matches, expected, actual))
    if isinstance(expected, str) and expected.startswith("…"):
        return expected[1:] in str(actual)
    return expected == actual


def assert_known(answers):
    for case, answer in zip(CASES, answers, strict=True):
        is_as_bad = ("error" in answer) == ("error" in case["answer"])
        assert is_as_bad and matches(case["answer"], answer), f"{case} got {answer}"


if __name__ == "__main__":
    lines = [f"{case['to']} {json.dumps(case['request'], ensure_ascii=False)}\n" for case in CASES]
    printed = subprocess.check_output(sys.argv[1:], input="".join(lines), encoding="utf-8")
    assert_known(json.loads(line) for line in printed.splitlines())
    print(f"{len(CASES)} known answers hold")
