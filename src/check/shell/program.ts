import type { Shell } from '../../select/shell-parser.js';
import type { StringInFile } from '../setup/places-in-file.js';

/** Stands in a text for whatever is not known until run time. */
export const UNKNOWN = '\uE000';

export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

export type Language = 'sh' | 'bash' | 'python' | 'node' | 'other';

/** Code that a hook runs: its command, a script file, or the argument of `-c`. */
export interface Source extends StringInFile {
  text: string;
  language: Language;
  /** Absent for code that is written in the configuration. */
  file?: string;
}

export interface ShellSource extends Source {
  tree: Shell.ParsedScript;
}

/** Where a file descriptor leads. The first three are the hook's own; a list collects the steps of a `$(…)`. */
export type Stream = 'stdin' | 'stdout' | 'stderr' | 'file' | 'elsewhere' | Step[];

/** What is known at one point of a program, whichever way led there. */
export interface Flow {
  /** The last step that has certainly run. */
  previous?: Step;
  /** The text of each test that decides whether this point is reached, outermost first. */
  conditions: readonly string[];
  variables: ReadonlyMap<string, string>;
  /** Absent until the program leaves the session's working directory. */
  cwd?: string;
  /** Paths that may have been tested for, with the test's flag. */
  tested: readonly { flag: string; path: string }[];
  mayHaveWrittenJson: boolean;
  /** Whether the last command succeeded, where that is certain. */
  succeeded?: boolean;
  /** No way leads here. */
  ended?: boolean;
}

/** A file that a step runs. */
export interface Launch {
  /** As written, with its variables filled in. */
  path: string;
  /** The position of the path among the step's words. */
  index: number;
  /** The program that is given the file; absent when the file is run itself. */
  interpreter?: string;
  /** Where it is, a relative path being taken from the project. Absent when that cannot be told. */
  file?: string;
  /** The file's text as it is on disk. */
  text?: string;
}

/** One simple command. */
export interface Step {
  source: Source;
  node: Shell.Command;
  /** Without wrappers such as `env` and `exec`. */
  words: string[];
  /** The node of each word. */
  nodes: Shell.CommandArgument[];
  /** The first word without its folder. */
  name: string;
  stdin: Stream;
  stdout: Stream;
  stderr: Stream;
  /** What it writes to its stdout, where that can be told. */
  printed?: string;
  launch?: Launch;
  /** The Node or Python code that it runs. */
  foreign?: Source;
  before: Flow;
  /** An exit code that comes from here is the hook's. */
  decides: boolean;
  /** The text of the command that runs if this one fails. */
  fallback?: string;
}

/** One expansion of a variable. */
export interface Use {
  name: string;
  source: Source;
  node: Shell.SimpleExpansionPart | Shell.ParameterExpansionPart;
  /** The shell splits its value at spaces. */
  splits: boolean;
  /** A positional parameter that nothing passes. */
  unpassed: boolean;
}

/** What a command hook does, as far as reading it can tell. Code that nothing reaches is left out. */
export interface Program {
  sources: ShellSource[];
  steps: Step[];
  uses: Use[];
  /** Every variable that it sets anywhere. */
  assigned: Set<string>;
  /** It evaluates or includes code that could not be read. */
  opaque: boolean;
  /** It was given up on, and the rest is empty. */
  tooLarge?: boolean;
}

/** The steps that have certainly run before this one, the nearest first. */
export function stepsBefore(step: Step): Step[] {
  const steps: Step[] = [];
  for (let earlier = step.before.previous; earlier; earlier = earlier.before.previous) steps.push(earlier);
  return steps;
}

/** All the code that was read, in any language, without its comment lines. */
export function codeOf({ sources, steps }: Program): string[] {
  const all = [...sources, ...steps.flatMap(({ foreign }) => foreign ?? [])];
  return all.map(({ text }) => text.replace(/^[ \t]*(?:#|\/\/).*/gm, ''));
}

export function mentions(program: Program, pattern: RegExp): boolean {
  return codeOf(program).some((text) => pattern.test(text));
}
