import { writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { CommandError } from '../../errors.ts'
import { UnusableSolution } from '../outcome.ts'
import { askTool, C_LIKE_INERT, compile, type Language } from './language.ts'

/** It shares a package with the solution, so each name in it has a prefix. */
const harnessFor = (solve: string): string => String.raw`package main

import (
	edgelifeBufio "bufio"
	edgelifeJSON "encoding/json"
	edgelifeFmt "fmt"
	edgelifeOS "os"
	edgelifeReflect "reflect"
	edgelifeRuntime "runtime"
	edgelifeStrings "strings"
)

type edgelifeMessage = map[string]interface{}

var edgelifeOut = edgelifeOS.Stdout

func edgelifeSend(message edgelifeMessage) {
	text, _ := edgelifeJSON.Marshal(message)
	edgelifeOut.WriteString(edgelifeOS.Args[1] + string(text) + "\n")
}

func edgelifePlain(value edgelifeReflect.Value) interface{} {
	if value.Kind() == edgelifeReflect.Slice {
		items := []interface{}{}
		for i := 0; i < value.Len(); i++ {
			items = append(items, edgelifePlain(value.Index(i)))
		}
		return items
	}
	if value.Kind() == edgelifeReflect.Int {
		return value.Int()
	}
	return edgelifeFmt.Sprintf("the %v %.60v", value.Type(), value)
}

func edgelifeReportPanic() {
	cause := recover()
	if cause == nil {
		return
	}
	text := edgelifeFmt.Sprintf("panic: %.500s", edgelifeFmt.Sprint(cause))
	for depth := 0; ; depth++ {
		_, file, line, ok := edgelifeRuntime.Caller(depth)
		if edgelifeStrings.HasSuffix(file, "/edgelife_solution.go") {
			text += edgelifeFmt.Sprintf(" (line %d)", line)
			ok = false
		}
		if !ok {
			break
		}
	}
	edgelifeSend(edgelifeMessage{"error": text})
}

// By reflection, since a solution may return a board where none is asked for.
func edgelifeCall(board [][]int, generations int) {
	defer edgelifeReportPanic()
	arguments := []edgelifeReflect.Value{edgelifeReflect.ValueOf(board)}
	if edgelifeOS.Args[2] != "bounded" {
		arguments = append(arguments, edgelifeReflect.ValueOf(generations))
	}
	results := edgelifeReflect.ValueOf(${solve}).Call(arguments)
	message := edgelifeMessage{"board": edgelifePlain(arguments[0])}
	if len(results) > 0 {
		message["returned"] = edgelifePlain(results[0])
	}
	edgelifeSend(message)
}

func main() {
	input := edgelifeBufio.NewReader(edgelifeOS.Stdin)
	calls := []func(){}
	for {
		var rows, columns, generations int
		if _, err := edgelifeFmt.Fscan(input, &rows, &columns, &generations); err != nil {
			break
		}
		board := make([][]int, rows)
		for y := range board {
			board[y] = make([]int, columns)
			for x := range board[y] {
				edgelifeFmt.Fscan(input, &board[y][x])
			}
		}
		calls = append(calls, func() { edgelifeCall(board, generations) })
	}
	edgelifeSend(edgelifeMessage{})
	for _, call := range calls {
		call()
	}
}
`

/** LeetCode imports the standard packages that a solution uses. */
const IMPLIED_PACKAGES = ['bytes', 'fmt', 'maps', 'math', 'slices', 'sort', 'strconv', 'strings']

/** Puts the file in package main, whether it names a package or not, with every line in its place. */
function inMainPackage(text: string): string {
  // Blanked to the same length, so that a place in the code is the same place in the text.
  const code = text.replace(C_LIKE_INERT, (inert) => inert.replace(/[^\n]/g, ' '))
  const clause = /\bpackage[ \t]+\w+;?/.exec(code)
  const body = clause ? text.slice(0, clause.index) + text.slice(clause.index + clause[0].length) : text
  const isImplied = (name: string): boolean =>
    new RegExp(`(?<![\\w.])${name}\\.[A-Z]`).test(code) && !text.includes(`"${name}"`)
  const imports = IMPLIED_PACKAGES.filter(isImplied).map((name) => `import "${name}"; `)
  return `package main; ${imports.join('')}${body.replace(/^func main\(/m, 'func _(').replace(/^\/\/go:build.*/m, '')}`
}

export const go: Language = {
  name: 'Go',
  endings: ['go'],
  inert: C_LIKE_INERT,
  signatures: {
    inPlace: 'func gameOfLife(board [][]int)',
    returning: 'func getGeneration(cells [][]int, generations int) [][]int',
  },
  async prepare({ path, text, functionName }, folder) {
    if (!(await askTool(['go', 'version'], folder))) {
      throw new CommandError('Go is needed, but there is no go on PATH. Install it from go.dev.')
    }
    if (!new RegExp(`\\b(?:func|var)\\s+${functionName}\\b`).test(text)) {
      throw new UnusableSolution(`There is no func ${functionName} at the top level.`)
    }
    writeFileSync(join(folder, 'edgelife_solution.go'), inMainPackage(text))
    writeFileSync(join(folder, 'edgelife_harness.go'), harnessFor(functionName))
    const program = join(folder, 'solution.exe')
    // Columns are dropped, since the first line has grown.
    const tidy = (messages: string): string =>
      messages
        .replace(/^#.*\n/gm, '')
        .replace(/\S*edgelife_solution\.go:(\d+)(?::\d+)?/g, (_, line) => `${basename(path)}:${line}`)
    await compile(['go', 'build', '-o', program, 'edgelife_solution.go', 'edgelife_harness.go'], folder, tidy)
    return [program]
  },
}
