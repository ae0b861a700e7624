"""SARIF 2.1.0, which code-scanning services show beside the source."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from kernelfit.budgets import LIMIT_KEYS
from kernelfit.findings import RULES, Finding, Level, Verdict
from kernelfit.metrics import assumed_launch, display_name
from kernelfit.names import bare_name
from kernelfit.v1.common_pb2 import SourceLocation
from kernelfit.v1.report_pb2 import Report
from kernelfit.wording import source_file
from kernelfit_cli.messages import printable
from kernelfit_cli.views.attention import KINDS, concerns
from kernelfit_cli.views.verdict import advice_for, assumption
from kernelfit_cli.views.words import listed, marks

Json = dict[str, Any]

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"bad": "error", "warn": "warning"}


def sarif_of_reports(reports: Iterable[Report]) -> Json:
    results = []
    for report in reports:
        assumed = listed(assumed_launch(report))
        for concern in concerns(report):
            sentences = [concern.text.rstrip(".") + "."]
            if concern.on_launch:
                # The marks have no legend here, so they are spelt out.
                sentences = [sentences[0].replace(marks(report), "", 1), f"Assumed: {assumed}." * bool(assumed)]
                sentences += (f"Unconfirmed: {fact}" for fact in report.occupancy.unconfirmed)
            level = _LEVELS.get(concern.tone, "note")
            results.append(_result(concern.kind, level, report, concern.location, sentences))
    return _log(results, KINDS)


def sarif_of_verdict(verdict: Verdict, baseline_path: str) -> Json:
    limits = {key: f"The budget on {metric.label} is not met." for key, metric in LIMIT_KEYS.items()}
    return _log([_finding(finding, baseline_path) for finding in verdict.findings], RULES | limits)


def _finding(finding: Finding, baseline_path: str) -> Json:
    report = finding.report
    sentences = [
        finding.message.rstrip(".") + ".",
        f"In return: {', '.join(finding.gains)}." * bool(finding.gains),
        f"Cause: {finding.cause}" if str(finding.cause or "") else "",
        assumption(finding),
        finding.reason,
        advice_for(report),
    ]
    # What has vanished is recorded only in the baseline.
    location = SourceLocation(file=baseline_path) if finding.rule.endswith("-vanished") else finding.location
    level = {Level.FAILED: "error", Level.WARNING: "warning", Level.EXCEPTED: "note"}[finding.level]
    result = _result(finding.rule, level, report, location, sentences)
    if finding.level is Level.EXCEPTED:
        result["suppressions"] = [{"kind": "external", "justification": finding.reason}]
    return result


def _log(results: list[Json], descriptions: Mapping[str, str]) -> Json:
    used = dict.fromkeys(result["ruleId"] for result in results)
    rules = [{"id": rule, "shortDescription": {"text": descriptions[rule]}} for rule in used]
    run = {"tool": {"driver": {"name": "kernelfit", "rules": rules}}, "results": results}
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _result(rule: str, level: str, report: Report, location: SourceLocation, sentences: Iterable[str]) -> Json:
    name = bare_name(display_name(report))
    subject = " on ".join(filter(None, [name or report.input, report.target]))
    physical: Json = {"artifactLocation": _artifact(source_file(report, location))}
    # GitHub needs a line, so a finding about a whole file takes the first.
    physical["region"] = {"startLine": location.line or 1} | (
        {"startColumn": location.column} if location.column else {}
    )
    where: Json = {"physicalLocation": physical}
    if report.kernel:
        where["logicalLocations"] = [{"name": name, "decoratedName": report.kernel, "kind": "function"}]
    identity = (rule, Path(report.input).name, report.member, display_name(report), report.occurrence, report.target)
    return {
        "ruleId": rule,
        "level": level,
        "message": {"text": _inert(" ".join(filter(None, [f"{subject}:", *sentences])))},
        "locations": [where],
        "partialFingerprints": {"kernelfit/v1": hashlib.sha256(repr(identity).encode()).hexdigest()[:32]},
    }


def _inert(text: str) -> str:
    """Even in plain text, SARIF reads braces as placeholders and `[text](address)` as a link."""
    text = printable(text.replace("\n", " ")).replace("{", "{{").replace("}", "}}")
    return text.replace("\\", "\\\\").replace("[", r"\[").replace("]", r"\]") if "](" in text else text


def _artifact(file: str) -> Json:
    path = Path(file)
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    return {"uri": path.as_uri()} if path.is_absolute() else {"uri": quote(path.as_posix()), "uriBaseId": "%SRCROOT%"}
