import { isAbsolute, relative, resolve } from 'node:path';
import { isObject, type JsonObject } from '../../protocol/json.js';
import { toolFacts } from '../../protocol/tools.js';

/** How one of the host's tools appears to hooks. */
export interface ToolMapping {
  /** Such as `Write`. */
  name: string;
  /** From the host's name of a field to the hooks' name. Other fields keep theirs. */
  fields?: Readonly<Record<string, string>>;
  /** In place of `fields`, for more than new names. */
  input?: {
    toHooks(input: JsonObject): JsonObject;
    fromHooks(rewritten: JsonObject, original: JsonObject): JsonObject;
  };
  /** Between what the tool returns and `tool_response`. */
  output?: {
    toHooks(output: unknown): unknown;
    fromHooks(replacement: unknown): unknown;
  };
}

export interface Folders {
  cwd: string;
  homeDir: string;
}

const FROM_HOME = /^~(?=\/|$)/;

/** Translates one tool between the host's terms and the hooks'. */
export class ToolView {
  readonly name: string;
  readonly #mapping?: ToolMapping;
  readonly #pathField?: string;

  constructor(
    hostName: string,
    mappings: Readonly<Record<string, ToolMapping>> | undefined,
    private readonly folders: Folders,
  ) {
    this.#mapping = mappings && Object.hasOwn(mappings, hostName) ? mappings[hostName] : undefined;
    this.name = this.#mapping?.name ?? hostName;
    const subject = toolFacts(this.name)?.subject;
    this.#pathField = subject?.kind === 'path' ? subject.field : undefined;
  }

  inputToHooks(input: JsonObject): JsonObject {
    // The engine refuses any other input, in its own words.
    if (!isObject(input)) return input;
    return this.#withPath(this.#convert(input), (path) => this.#absolute(path));
  }

  /** A path comes back relative if it was given so, because many hosts join it to their root. */
  inputFromHooks(rewritten: JsonObject, original: JsonObject): JsonObject {
    const given = this.#pathOf(this.#convert(original));
    const input = this.#withPath(rewritten, (path) => {
      if (given === undefined) return path;
      if (path === this.#absolute(given)) return given;
      const wasRelative = !isAbsolute(given) && !FROM_HOME.test(given);
      return wasRelative ? relative(this.folders.cwd, this.#absolute(path)) || '.' : path;
    });
    if (this.#mapping?.input) return this.#mapping.input.fromHooks(input, original);
    return rename(input, new Map(Object.entries(this.#mapping?.fields ?? {}).map(([host, hook]) => [hook, host])));
  }

  outputToHooks(output: unknown): unknown {
    return this.#mapping?.output ? this.#mapping.output.toHooks(output) : output;
  }

  outputFromHooks(replacement: unknown): unknown {
    return this.#mapping?.output ? this.#mapping.output.fromHooks(replacement) : replacement;
  }

  #convert(input: JsonObject): JsonObject {
    if (!this.#mapping?.input) return rename(input, new Map(Object.entries(this.#mapping?.fields ?? {})));
    const converted = this.#mapping.input.toHooks(input);
    // Guards would find nothing to match in a promise.
    if (isObject(converted) && !(converted instanceof Promise)) return converted;
    throw new TypeError('"toHooks" must return an object, and not a promise');
  }

  #absolute(path: string): string {
    const { cwd, homeDir } = this.folders;
    const expanded = path.replace(FROM_HOME, () => homeDir);
    return resolve(cwd, expanded);
  }

  #pathOf(input: JsonObject): string | undefined {
    const path = this.#pathField && input[this.#pathField];
    return typeof path === 'string' ? path : undefined;
  }

  #withPath(input: JsonObject, change: (path: string) => string): JsonObject {
    const path = this.#pathOf(input);
    return this.#pathField && path !== undefined ? { ...input, [this.#pathField]: change(path) } : input;
  }
}

/** A field that already has one of the new names is left out, or a model could show a guard one path and use another. */
function rename(input: JsonObject, names: ReadonlyMap<string, string>): JsonObject {
  const taken = new Set(names.values());
  return Object.fromEntries(
    Object.entries(input)
      .filter(([key]) => names.has(key) || !taken.has(key))
      .map(([key, value]) => [names.get(key) ?? key, value]),
  );
}
