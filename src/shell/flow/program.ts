import type { Location } from '../../protocol/diagnostic.js';
import type { Shell } from '../parser.js';

/** Stands in a text for whatever is not known until run time. */
export const UNKNOWN = '\uE000';

export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

export type Language = 'sh' | 'bash' | 'python' | 'node' | 'other';

/** Replaces a stretch of a file's text. Offsets do not count a BOM. */
export interface Edit {
  file: string;
  from: number;
  to: number;
  text: string;
}

/** Turns offsets in a piece of code into places in the file that holds it. */
export interface StringInFile {
  locate(offset: number): Location;
  edit(from: number, to: number, text: string): Edit | undefined;
}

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

/** Where a file descriptor leads. The first three are the hook's own; a list collects the commands of a `$(…)`. */
export type Stream = 'stdin' | 'stdout' | 'stderr' | 'file' | 'elsewhere' | SeenCommand[];

/** What is known at one point of a program, whichever way led there. */
export interface Flow {
  /** The last command that has certainly run. */
  previous?: SeenCommand;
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

/** A file that a command runs. */
export interface Launch {
  /** As written, with its variables filled in. */
  path: string;
  /** The position of the path among the command's words. */
  index: number;
  /** The program that is given the file; absent when the file is run itself. */
  interpreter?: string;
  /** Where it is, a relative path being taken from the project. Absent when that cannot be told. */
  file?: string;
  /** The file's text as it is on disk. */
  text?: string;
}

/** One simple command. */
export interface SeenCommand {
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
  commands: SeenCommand[];
  uses: Use[];
  /** Every variable that it sets anywhere. */
  assigned: Set<string>;
  /** It evaluates or includes code that could not be read. */
  opaque: boolean;
  /** The scripts that it runs which are too long, or too many calls deep, to be read. */
  unread: Set<string>;
  /** It was given up on, and the rest is empty. */
  tooLarge?: boolean;
}

/** The commands that have certainly run before this one, the nearest first. */
export function commandsBefore(command: SeenCommand): SeenCommand[] {
  const commands: SeenCommand[] = [];
  for (let earlier = command.before.previous; earlier; earlier = earlier.before.previous) commands.push(earlier);
  return commands;
}

/** All the code that was read, in any language, without its comment lines. */
export function codeOf({ sources, commands }: Program): string[] {
  const all = [...sources, ...commands.flatMap(({ foreign }) => foreign ?? [])];
  return all.map(({ text }) => text.replace(/^[ \t]*(?:#|\/\/).*/gm, ''));
}

export function mentions(program: Program, pattern: RegExp): boolean {
  return codeOf(program).some((text) => pattern.test(text));
}
