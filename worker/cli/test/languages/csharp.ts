import { writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { CommandError } from '../../errors.ts'
import type { CommandLine } from '../child.ts'
import { askTool, C_LIKE_INERT, compile, type Language } from './language.ts'

/** In the C# that Mono compiles. It finds the method by reflection, so the class and the namespace may have any name. */
const HARNESS = String.raw`
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;

static class EdgelifeHarness {
  static readonly TextWriter Out = Console.Out;
  static string marker;

  static void Send(string members) {
    Out.Write(marker + "{" + members + "}\n");
    Out.Flush();
  }

  static string Quote(string text) =>
    "\"" + string.Concat(text.Take(500).Select(c => "\\u" + ((int)c).ToString("x4"))) + "\"";

  static string List(IEnumerable<string> items) => "[" + string.Join(",", items) + "]";

  static string Plain(object value) {
    var array = value as Array;
    if (array == null) return value is int ? ((int)value).ToString(System.Globalization.CultureInfo.InvariantCulture) : Quote(value?.ToString() ?? "null");
    if (array.Rank != 2) return List(array.Cast<object>().Select(Plain));
    // A rectangular array with no cells is the nearest that C# has to [[]].
    if (array.Length == 0) return "[[]]";
    return List(Enumerable.Range(0, array.GetLength(0)).Select(y =>
      List(Enumerable.Range(0, array.GetLength(1)).Select(x => Plain(array.GetValue(y, x))))));
  }

  static string Describe(Exception error) {
    while (error is TargetInvocationException || error is TypeInitializationException) error = error.InnerException;
    var frame = new StackTrace(error, true).GetFrames()?
      .FirstOrDefault(one => one.GetFileName()?.EndsWith("EdgelifeSolution.cs") == true);
    return error.GetType().Name + ": " + error.Message + (frame == null ? "" : " (line " + frame.GetFileLineNumber() + ")");
  }

  static bool Fits(MethodInfo method, bool inPlace) {
    var types = method.GetParameters().Select(parameter => parameter.ParameterType).ToArray();
    return method.Name.Equals(inPlace ? "GameOfLife" : "GetGeneration", StringComparison.OrdinalIgnoreCase)
      && types.Length == (inPlace ? 1 : 2)
      && (types[0] == typeof(int[][]) || types[0] == typeof(int[,]));
  }

  static void Main(string[] args) {
    marker = args[0];
    bool inPlace = args[1] == "bounded";
    var words = new Queue<int>(
      Console.In.ReadToEnd().Split((char[])null, StringSplitOptions.RemoveEmptyEntries).Select(int.Parse));
    var any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;
    var solve = typeof(EdgelifeHarness).Assembly.GetTypes()
      .SelectMany(type => type.GetMethods(any))
      .FirstOrDefault(method => !method.IsAbstract && Fits(method, inPlace));
    if (solve == null) {
      string wanted = inPlace ? "GameOfLife(int[][] board)" : "GetGeneration(int[,] cells, int generation)";
      Send("\"error\":" + Quote("No class has a method " + wanted + "."));
      return;
    }
    Send("");
    while (words.Count > 0) {
      int rows = words.Dequeue(), columns = words.Dequeue(), generations = words.Dequeue();
      var jagged = new int[rows][];
      var rectangular = new int[rows, columns];
      for (int y = 0; y < rows; y++) {
        jagged[y] = new int[columns];
        for (int x = 0; x < columns; x++) rectangular[y, x] = jagged[y][x] = words.Dequeue();
      }
      object board = solve.GetParameters()[0].ParameterType == typeof(int[,]) ? (object)rectangular : jagged;
      try {
        object owner = solve.IsStatic ? null : Activator.CreateInstance(solve.DeclaringType, true);
        object returned = solve.Invoke(owner, inPlace ? new[] { board } : new[] { board, generations });
        Send("\"board\":" + Plain(board) + ",\"returned\":" + (returned == null ? "null" : Plain(returned)));
      } catch (Exception error) {
        Send("\"error\":" + Quote(Describe(error)));
      }
    }
  }
}
`

/** As on LeetCode. To repeat one is only a warning. */
const IMPLIED_USINGS =
  'using System; using System.Collections.Generic; using System.Linq; using System.Text;\n#line 1\n'

const DOTNET_ENV = {
  DOTNET_NOLOGO: '1',
  DOTNET_CLI_TELEMETRY_OPTOUT: '1',
  DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: '1',
}

const projectFor = (major: string): string => `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net${major}.0</TargetFramework>
    <StartupObject>EdgelifeHarness</StartupObject>
    <UseAppHost>false</UseAppHost>
    <UseSharedCompilation>false</UseSharedCompilation>
    <InvariantGlobalization>true</InvariantGlobalization>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
</Project>`

type Tidy = (messages: string) => string

async function buildWithDotnet(major: string, folder: string, tidy: Tidy): Promise<CommandLine> {
  writeFileSync(join(folder, 'solution.csproj'), projectFor(major))
  // With the folder as the only source of packages, the build needs no network.
  const flags = ['--source', folder, '--output', 'out', '--verbosity', 'quiet', '-nodeReuse:false', '-clp:ErrorsOnly']
  await compile(['dotnet', 'build', ...flags], folder, tidy, DOTNET_ENV)
  return ['dotnet', join('out', 'solution.dll')]
}

async function buildWithMono(folder: string, tidy: Tidy): Promise<CommandLine> {
  const flags = ['-debug', '-warn:0', '-main:EdgelifeHarness', '-out:solution.exe']
  await compile(['mcs', ...flags, 'EdgelifeSolution.cs', 'EdgelifeHarness.cs'], folder, tidy)
  return ['mono', '--debug', 'solution.exe']
}

export const csharp: Language = {
  name: 'C#',
  endings: ['cs'],
  inert: C_LIKE_INERT,
  signatures: {
    inPlace: 'class Solution with void GameOfLife(int[][] board)',
    returning: 'class ConwayLife with static int[,] GetGeneration(int[,] cells, int generation)',
  },
  async prepare({ path, text }, folder) {
    writeFileSync(join(folder, 'EdgelifeSolution.cs'), IMPLIED_USINGS + text)
    writeFileSync(join(folder, 'EdgelifeHarness.cs'), HARNESS)
    const tidy: Tidy = (messages) => {
      const errors = messages.split(/\r?\n/).filter((line) => /\berror \w+:/.test(line))
      const shorten = (line: string): string =>
        line.replace(/^.*EdgelifeSolution\.cs/, () => basename(path)).replace(/ \[[^[]*\.csproj\]$/, '')
      return [...new Set(errors.map(shorten))].join('\n') || messages
    }
    // The SDK comes first, since Mono knows only C# 7.
    const [, major] = /^(\d+)\.\d+\.\d+/m.exec((await askTool(['dotnet', '--version'], folder, DOTNET_ENV)) ?? '') ?? []
    if (Number(major) >= 5) return buildWithDotnet(major, folder, tidy)
    if (await askTool(['mcs', '--version'], folder)) return buildWithMono(folder, tidy)
    throw new CommandError('C# needs the .NET SDK or Mono, but there is neither dotnet nor mcs on PATH. Install one.')
  },
}
