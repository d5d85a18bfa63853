"""Runs inside Pyodide, around a cell's code. harness.js is its counterpart."""

import io
import json
import math
import traceback
from collections.abc import Iterable, Mapping
from contextlib import redirect_stderr, redirect_stdout

FILE = "<cell>"


class Output(io.TextIOBase):
    def __init__(self, room):
        self.room = room
        self.parts = []

    def write(self, text):
        if self.room > 0:
            fits = len(text) < self.room
            self.parts.append(text if fits else text[: self.room] + "\n… and more, which is not shown.\n")
            self.room -= len(text)
        return len(text)

    def take(self):
        text = "".join(self.parts)
        self.parts.clear()
        return text


def plain(value):
    """The value as TypeScript would have returned it: 60.0 is 60, and a tuple is a list."""
    if isinstance(value, float):
        if math.isfinite(value):
            return int(value) if value.is_integer() else value
        return json.dumps(value)
    if value is None or isinstance(value, (int, str)):
        return value
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [plain(item) for item in value]
    raise TypeError(f"return numbers, text, lists or dicts, not {type(value).__name__}")


def failure_of(error, job):
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return {"message": f"{type(error).__name__}: {error.msg}", "line": error.lineno}
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE]
    if isinstance(error, KeyboardInterrupt):
        message = job["TOO_SLOW"]
    elif isinstance(error, MemoryError):
        message = job["TOO_BIG"]
    else:
        message = "".join(traceback.format_exception_only(error)).split("\n")[0]
    return {"message": message, "line": lines[-1]} if lines else {"message": message}


def no_input(prompt=""):
    raise RuntimeError("A cell cannot ask for input. Put the value in the code.")


def run(text):
    job = json.loads(text)
    output = Output(job["mostOutput"])
    scope = {"__name__": "__main__", "topic": job["topic"], "input": no_input}
    outcome = {"output": "", "returned": []}
    calling = False
    with redirect_stdout(output), redirect_stderr(output):
        try:
            exec(compile(job["code"], FILE, "exec"), scope)
            outcome["output"] = output.take()
            subject = scope.get(job["name"])
            calling = callable(subject)
            if calling:
                for args in job["calls"]:
                    outcome["returned"].append({"value": plain(subject(*args)), "output": output.take()})
            else:
                outcome["failure"] = {"message": f"There is no function named {job['name']}. Keep that name."}
        except BaseException as error:
            if isinstance(error, MemoryError):
                # Wording the failure needs some of that memory back.
                scope.clear()
                traceback.clear_frames(error.__traceback__)
            failure = failure_of(error, job)
            if calling:
                outcome["returned"].append({"value": None, "output": output.take(), "failure": failure})
            else:
                outcome.update(output=output.take(), failure=failure)
    scope.clear()
    return json.dumps(outcome)


run
