import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { CommandError } from '../../errors.ts'
import { askTool, type Language } from './language.ts'

const HARNESS = String.raw`
import json, numbers, os, sys, traceback, types

path, marker, exercise = sys.argv[1:]
in_place = exercise == "bounded"
out = open(os.dup(1), "w")

# LeetCode imports these before a solution. Of two with one name, the later wins.
LEETCODE = "string re collections heapq bisect copy math random itertools functools operator builtins typing".split()

def send(message):
    for stream in (sys.__stdout__, sys.__stderr__):
        if not stream.closed:
            stream.flush()
    out.write(marker + json.dumps(message) + "\n")
    out.flush()

def describe(error):
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename == path:
        lines, text = [error.lineno], error.msg
    return type(error).__name__ + (": " + text[:500] if text else "") + (" (line %s)" % lines[-1] if lines else "")

def plain(value, depth=0):
    # Codewars compares with ==, to which a tuple is no list.
    if depth < 3 and isinstance(value, (list, tuple) if in_place else list):
        return [plain(item, depth + 1) for item in value]
    if isinstance(value, numbers.Real) and abs(value) < 1e300:
        return int(value) if value == int(value) else float(value)
    return "None" if value is None else "the %s %.60r" % (type(value).__name__, value)

def htmlize(cells):
    return "\n".join("".join("#" if cell else "." for cell in row) for row in cells)

def load():
    solution = sys.modules["solution"] = types.ModuleType("solution")
    names = vars(solution)
    names["__file__"] = path
    if in_place:
        exec("".join("from %s import *\n" % name for name in LEETCODE) + "import sys, " + ", ".join(LEETCODE), names)
    else:
        # Codewars offers this for printing a board.
        sys.modules["preloaded"] = types.ModuleType("preloaded")
        sys.modules["preloaded"].htmlize = names["htmlize"] = htmlize
    sys.argv[:] = [path]
    sys.path.append(os.path.dirname(path))
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), names)
    wanted = ("gameOfLife", "game_of_life") if in_place else ("get_generation", "getGeneration")
    for name in wanted:
        if hasattr(names.get("Solution"), name):
            return lambda *arguments: getattr(solution.Solution(), name)(*arguments)
        if callable(names.get(name)):
            return names[name]
    raise NameError("there is no %s, at the top level or in class Solution" % wanted[0])

def read_cases():
    words = [int(word) for word in reversed(sys.stdin.read().split())]
    while words:
        rows, columns, generations = words.pop(), words.pop(), words.pop()
        yield [[words.pop() for _ in range(columns)] for _ in range(rows)], generations

cases = list(read_cases())
try:
    solve = load()
except BaseException as error:
    send({"error": describe(error)})
    sys.exit()
send({})
for board, generations in cases:
    try:
        returned = solve(board) if in_place else solve(board, generations)
        send({"board": plain(board), "returned": None if returned is None else plain(returned)})
    except BaseException as error:
        send({"error": describe(error)})
`

export const python: Language = {
  name: 'Python',
  endings: ['py'],
  inert: /#.*|("""|''')[\s\S]*?\1|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
  signatures: {
    inPlace: 'class Solution with def gameOfLife(self, board)',
    returning: 'def get_generation(cells, generations)',
  },
  async prepare({ path }, folder) {
    writeFileSync(join(folder, 'edgelife_harness.py'), HARNESS)
    for (const program of ['python3', 'python']) {
      if (!(await askTool([program, '--version'], folder))?.startsWith('Python 3')) continue
      // No bytecode beside the learner's files, and no prints lost in a buffer at a time-out.
      return [program, '-B', '-u', '-X', 'utf8', 'edgelife_harness.py', path]
    }
    throw new CommandError('Python 3 is needed, but there is no python3 on PATH. Install it from python.org.')
  },
}
