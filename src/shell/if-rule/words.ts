import { forEachChild, type Shell } from '../parser.js';

/** Thrown to leave the walk: Claude Code gives up on the whole line, and then every pattern matches. */
export class Unanalysable extends Error {}

/** A variable's text, or that it holds a command's output, or that its value depends on the path taken. */
export type Binding = { text: string } | 'output' | 'varies';

export interface WordScope {
  variables: Map<string, Binding>;
  enterScript(script: Shell.ParsedScript | undefined): void;
}

export interface WordValue {
  text: string;
  /** Why the word is unknown until run time. */
  unknown?: 'variable' | 'output';
}

/** The shell sets these itself, so a quoted sentence may hold them. */
const SHELL_VARIABLES =
  /^(?:PWD|OLDPWD|USER|LOGNAME|SHELL|PATH|HOSTNAME|UID|PPID|RANDOM|SECONDS|LINENO|TMPDIR|[?$!#])$/;

const OPAQUE_PARTS: Partial<Record<Shell.WordPart['type'], string>> = {
  AnsiCQuoted: "$'…' quoting",
  LocaleString: '$"…" quoting',
  ParameterExpansion: 'a variable in braces',
  ProcessSubstitution: 'process substitution',
  ExtendedGlob: 'an extended glob',
  BraceExpansion: 'brace expansion',
};

/** A word without its quotes. Each rule here follows a recorded case. */
export function evaluateWord(word: Shell.Word, scope: WordScope): WordValue {
  if (/^[^'"]*\\\n/.test(word.text)) throw new Unanalysable('a line continuation inside a word');
  const { parts } = word;
  if (!parts) return { text: word.value };
  return joinValues(parts.map((part) => evaluatePart(part, parts.length === 1 ? 'whole' : 'joined', scope)));
}

function joinValues(values: WordValue[]): WordValue {
  return { text: values.map(({ text }) => text).join(''), unknown: values.find(({ unknown }) => unknown)?.unknown };
}

/** `sentence` is inside double quotes beside literal text; `quoted` is inside them without any. */
type Position = 'whole' | 'joined' | 'quoted' | 'sentence';

function evaluatePart(part: Shell.WordPart, position: Position, scope: WordScope): WordValue {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'Glob':
      return { text: part.value };
    case 'DoubleQuoted': {
      const inner = part.parts.some(({ type }) => type === 'Literal') ? 'sentence' : 'quoted';
      return joinValues(part.parts.map((child) => evaluatePart(child, inner, scope)));
    }
    case 'SimpleExpansion':
      return evaluateVariable(part.text, position, scope);
    case 'ArithmeticExpansion':
      refuseArithmeticOnVariables(part);
      return { text: part.text };
    case 'CommandExpansion': {
      const document = position === 'quoted' || position === 'sentence' ? quotedHereDocument(part.script) : undefined;
      if (document !== undefined) return { text: document };
      scope.enterScript(part.script);
      const countsAsKnown = position === 'sentence' && part.text.startsWith('$');
      return { text: part.text, unknown: countsAsKnown ? undefined : 'output' };
    }
    default:
      throw new Unanalysable(OPAQUE_PARTS[part.type]);
  }
}

function evaluateVariable(text: string, position: Position, { variables }: WordScope): WordValue {
  const name = text.slice(1);
  const binding = variables.get(name);
  const isQuoted = position === 'quoted' || position === 'sentence';
  if (typeof binding === 'object' && (isQuoted || /^[^\s*?[]+$/.test(binding.text))) return binding;
  if (binding === undefined && name === 'HOME') return { text };
  if (binding === undefined && position === 'whole') return { text, unknown: 'variable' };
  if (position === 'sentence' && (binding === 'output' || (binding === undefined && SHELL_VARIABLES.test(name))))
    return { text };
  throw new Unanalysable(`${text}, whose value cannot be told`);
}

function refuseArithmeticOnVariables(node: Shell.SyntaxNode): void {
  if (node.type === 'ArithmeticCommandExpansion' || (node.type === 'ArithmeticWord' && !/^\d\w*$/.test(node.value))) {
    throw new Unanalysable('arithmetic on a variable');
  }
  forEachChild(node, refuseArithmeticOnVariables);
}

/** The text of `$(cat <<'EOF' … )`, the usual way to pass a commit message. */
function quotedHereDocument(script: Shell.ParsedScript | undefined): string | undefined {
  const command = script?.commands.length === 1 && !script.errors?.length ? script.commands[0]?.command : undefined;
  if (
    command?.type !== 'Command' ||
    command.name?.text !== 'cat' ||
    command.prefix.length + command.suffix.length !== 1
  )
    return undefined;
  const [redirect] = command.redirects;
  return redirect?.type === 'HereDoc' && redirect.delimiter?.quoted ? redirect.body.text.trimEnd() : undefined;
}
