"""Runs the console on lists of rules."""

import json
import os
import subprocess

OUTCOMES = ["not_applicable", "passed", "pending", "unknown", "failed"]  # From best to worst.


def run(log, *flags):
    """The JSON objects, and the messages."""
    done = subprocess.run(
        [os.environ["DLTL_MC"], "--log-file", log, "--format", "json", "--threads", "1", *flags],
        env={**os.environ, "TZ": "Asia/Tehran"},  # It must not matter.
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise AssertionError(f"exit code {done.returncode}\n{done.stderr}")
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def write_rules(path, settings, rules):
    """Names each rule by its place, so that one in error does not shift the others."""
    lines = [*settings, *(f"r{n}: {rule}" for n, rule in enumerate(rules) if rule)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def in_order(objects, rules):
    """The result of each rule given to write_rules, or None."""
    named = {it.get("rule"): it for it in objects}
    return [named.get(f"r{n}") for n in range(len(rules))]
