"""From a file to a script, keeping every error for one report."""

from os import PathLike
from typing import Any

from msgspec import Struct

from dustup.core.names import did_you_mean, fold
from dustup.errors import BadInput
from dustup.scenario.build import build
from dustup.scenario.document import Document, read_document
from dustup.scenario.importer import Importer, Importers
from dustup.scenario.reading import SCRIPT_KEYS, without_steps
from dustup.script.steps import ScriptStep, read_step


class Script(Struct, frozen=True):
    """Its faults wait until it is played, since only that shows which names are unknown."""

    source: str
    importer: Importer
    scenario: Any
    steps: list[tuple[str, ScriptStep | BadInput]]  # each with its place
    seed: int
    key: str | None
    problems: list[str]  # outside the steps
    notices: list[str] = []

    def errors(self) -> list[str]:
        return self.problems + _errors(self.steps)


def _errors(steps: list[tuple[str, ScriptStep | BadInput]]) -> list[str]:
    return [
        f"{place}: {message}"
        for place, step in steps
        if isinstance(step, BadInput)
        for message in step.messages
    ]


def read_script(importers: Importers, path: str | PathLike[str]) -> Script:
    """Raises `BadInput` if there is no scenario to play on."""
    document = read_document(path)
    if not isinstance(document.data, dict):
        hint = "write 'system:', 'characters:' and 'steps:'"
        raise BadInput(f"{document.place(())}: This is not a script: {hint}.")
    data = without_steps(document.data)
    problems: list[str] = []

    def fault(key: str, message: str) -> None:
        problems.append(f"{document.place((key,))}: {message}")

    for key in list(data):
        if hint := did_you_mean(key[:50], SCRIPT_KEYS[:2]) if key != "system" else "":
            fault(key, f"There is no key '{key}' here: {hint}")
            del data[key]
    seed, secret = document.data.get("seed", 0), document.data.get("key")
    if type(seed) is not int:
        fault("seed", "The seed must be a whole number, like 7.")
        seed = 0
    if isinstance(secret, list | dict):
        fault("key", "The key must be text: put it in quotes.")
    if not isinstance(document.data.get("steps"), list):
        fault("steps", "A script needs a list of 'steps', each like '- {do: pause}'.")
    try:
        scenario = build(importers, data, document.place, document.errors)
    except BadInput as error:
        steps = _steps(importers, document, fold(str(data.get("system"))))
        raise BadInput(*error.messages, *problems, *_errors(steps)) from None
    steps = _steps(importers, document, scenario.system)
    key_text = None if secret is None else str(secret)
    importer = importers[scenario.system]
    return Script(
        document.name, importer, scenario, steps, seed, key_text, problems, document.notices
    )


def _steps(
    importers: Importers, document: Document, system: str
) -> list[tuple[str, ScriptStep | BadInput]]:
    written = document.data.get("steps")
    steps: list[tuple[str, ScriptStep | BadInput]] = []
    for index, data in enumerate(written if system in importers and type(written) is list else ()):
        place = f"{document.place(('steps', index))}, step {index + 1}"
        try:
            steps.append((place, read_step(data, importers[system].system, importers)))
        except BadInput as error:
            steps.append((place, error))
    return steps
