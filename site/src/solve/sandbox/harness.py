"""Loads a solution as LeetCode or Codewars would, and calls it. Each answer is a reply of protocol.ts, as JSON."""

import io
import json
import math
import sys
import traceback
from collections.abc import Callable
from typing import cast

FILE = "solution.py"
RECURSION_LIMIT = 1000

# LeetCode's solutions use these without importing them.
LEETCODE_PRELUDE = """
import collections, copy, functools, itertools, math
from typing import *
from collections import *
from copy import deepcopy
from functools import *
from itertools import *
"""

type Snapshot = float | str | list[Snapshot]
type Reply = dict[str, object]


class Output(io.TextIOBase):
    """Unbuffered, so that what an endless loop printed is not lost with it."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self.send = send

    def write(self, text: str) -> int:
        self.send(text)
        return len(text)


def describe(value: object) -> str:
    if isinstance(value, str):
        return f"the string {value[:20]!r}"
    if value is None or isinstance(value, bool | float):
        return repr(value)
    return f"a value of type {type(value).__name__}"


def exception_of(error: BaseException) -> Reply:
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return {"message": f"{type(error).__name__}: {error.msg}", "line": error.lineno}
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE]
    # Pyodide's notes say how to install a missing package, which cannot be done here.
    message = traceback.format_exception_only(error)[0].strip()
    if isinstance(error, ModuleNotFoundError):
        message = f"ModuleNotFoundError: No module named {error.name!r}. Only the standard library is here."
    return {"message": message, "line": lines[-1]} if lines else {"message": message}


def attempt(work: Callable[[], Reply]) -> str:
    try:
        return json.dumps(work())
    except BaseException as error:
        return json.dumps({"type": "exception", "exception": exception_of(error)})


class Session:
    def __init__(self, send: Callable[[str], None], max_cells: int) -> None:
        self.send = send
        self.max_cells = max_cells
        self.is_in_place = False
        self.names: dict[str, object] = {}

    def load(self, code: str, is_in_place: bool) -> str:
        # The interpreter serves one run after another, and the last may have changed these.
        sys.stdout = sys.stderr = Output(self.send)
        sys.setrecursionlimit(RECURSION_LIMIT)
        self.is_in_place = is_in_place
        return attempt(lambda: self.define(code))

    def define(self, code: str) -> Reply:
        module = sys.modules["solution"] = type(sys)("solution")
        self.names = vars(module)
        if self.is_in_place:
            exec(LEETCODE_PRELUDE, self.names)
        exec(compile(code, FILE, "exec"), self.names)
        if self.is_in_place:
            found = getattr(self.names.get("Solution"), "gameOfLife", None)
            wanted = "class Solution with a method gameOfLife"
        else:
            found = self.names.get("get_generation")
            wanted = "function named get_generation"
        if callable(found):
            return {"type": "ready"}
        return {"type": "exception", "exception": {"message": f"There is no {wanted}, which Run calls."}}

    def call(self, board: str, generations: int) -> str:
        return attempt(lambda: self.solve(json.loads(board), generations))

    def solve(self, board: list[list[int]], generations: int) -> Reply:
        if self.is_in_place:
            returned = cast(type, self.names["Solution"])().gameOfLife(board)
        else:
            returned = cast(Callable[..., object], self.names["get_generation"])(board, generations)
        answer = None if returned is None else self.snapshot(returned)
        return {"type": "returned", "returned": answer, "board": self.snapshot(board)}

    def snapshot(self, board: object) -> Snapshot:
        if not isinstance(board, list):
            return describe(board)
        if max(len(board), sum(len(row) for row in board if isinstance(row, list))) > self.max_cells:
            return f"a list of more than {self.max_cells:,} cells"
        return [[self.cell(cell) for cell in row] if isinstance(row, list) else describe(row) for row in board]

    def cell(self, value: object) -> Snapshot:
        # Codewars compares with ==, by which True is 1. LeetCode compares what it prints.
        if isinstance(value, bool) and self.is_in_place:
            return describe(value)
        if isinstance(value, int | float) and math.isfinite(value):
            return float(value)
        return describe(value)
