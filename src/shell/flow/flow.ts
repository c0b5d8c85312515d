import type { FileContent } from '../../config/files.js';
import type { Shell } from '../parser.js';
import {
  commandsBefore,
  type Flow,
  type Program,
  type SeenCommand,
  type Source,
  type Stream,
  UNKNOWN,
} from './program.js';

/** Shared by all readings, since many hooks may run one script, and one hook may run it many times. */
export interface ScriptCache {
  texts: Map<string, FileContent>;
  trees: Map<string, Shell.ParsedScript>;
}

/** One reading of a program. `flow` moves on as its nodes are visited. */
export interface Run {
  program: Program;
  flow: Flow;
  projectDir: string;
  /** How many more nodes may be visited. */
  budget: number;
  /** How many more characters may be read and facts copied. A short script can stand for a great deal of both. */
  room: number;
  scripts: ScriptCache;
  visit(node: Shell.SyntaxNode, scope: Scope): void;
}

/** What surrounds a node. */
export interface Scope {
  run: Run;
  source: Source;
  /** By file descriptor. `exec >file` changes them in place. */
  streams: Map<number, Stream>;
  /** `$0`, `$1` and so on. `shift` changes them in place. */
  positional: string[];
  functions: Map<string, { body: Shell.SyntaxNode; source: Source }>;
  /** The scripts and functions that are being read, so that recursion ends. */
  inside: readonly string[];
  /** The flows that left this process by `exit`, and this function by `return`. */
  exits: Flow[];
  returns: Flow[];
  /** This process's exit code is the hook's. */
  decides: boolean;
  /** This node's failure is its process's exit code. */
  isLast: boolean;
  fallback?: string;
}

/** It throws what a stack overflow would, since both mean that the program is too large to read. */
export function spend(run: Run, amount: number): void {
  run.room -= amount;
  if (run.room < 0) throw new RangeError('The program is too large.');
}

export function update(run: Run, changes: Partial<Flow>): void {
  spend(run, (changes.variables?.size ?? 0) + (changes.tested?.length ?? 0));
  run.flow = { ...run.flow, ...changes };
}

export function assign(run: Run, name: string, value: string): void {
  run.program.assigned.add(name);
  if (value !== (run.flow.variables.get(name) ?? UNKNOWN))
    update(run, { variables: new Map(run.flow.variables).set(name, value) });
}

/** The flow on the way where the last command succeeded, or on the way where it failed. */
export function branch(flow: Flow, succeeded: boolean, condition: string): Flow {
  if (flow.succeeded === undefined) return { ...flow, conditions: [...flow.conditions, condition] };
  return { ...flow, ended: flow.ended || flow.succeeded !== succeeded };
}

/** What holds after any one of these ways. */
export function merge(first: Flow, ...others: Flow[]): Flow {
  return others.reduce((a, b) => (a.ended ? b : b.ended ? a : mergeTwo(a, b)), first);
}

function mergeTwo(a: Flow, b: Flow): Flow {
  const differsAt = a.conditions.findIndex((condition, index) => condition !== b.conditions[index]);
  const agreed = (): Flow['variables'] =>
    new Map([...a.variables].filter(([name, value]) => b.variables.get(name) === value));
  return {
    previous: lastInCommon(a.previous, b.previous),
    conditions: differsAt < 0 ? a.conditions : a.conditions.slice(0, differsAt),
    variables: a.variables === b.variables ? a.variables : agreed(),
    cwd: a.cwd === b.cwd ? a.cwd : UNKNOWN,
    tested: [...new Set([...a.tested, ...b.tested])],
    mayHaveWrittenJson: a.mayHaveWrittenJson || b.mayHaveWrittenJson,
  };
}

function lastInCommon(a: SeenCommand | undefined, b: SeenCommand | undefined): SeenCommand | undefined {
  if (!a || !b || a === b) return a && b;
  const earlier = new Set([a, ...commandsBefore(a)]);
  return [b, ...commandsBefore(b)].find((command) => earlier.has(command));
}

/** Reads code that runs in a process of its own: its variables, its `cd` and its `exit` stay there. */
export function inSubshell(outer: Scope, work: (scope: Scope) => void): void {
  const { run } = outer;
  const { variables, cwd, conditions } = run.flow;
  const scope: Scope = {
    ...outer,
    streams: new Map(outer.streams),
    positional: [...outer.positional],
    functions: new Map(outer.functions),
    exits: [],
    returns: [],
    decides: outer.decides && outer.isLast,
    isLast: true,
  };
  work(scope);
  const after = merge(run.flow, ...scope.exits, ...scope.returns);
  run.flow = { ...after, variables, cwd, conditions, succeeded: undefined, ended: false };
}
