// Every id that a diagnostic can have. docs/diagnostics.md is made from this: run `node scripts/doc-tables.mjs`.

import { ADAPTERS } from './catalogue/adapters.js';
import { COMMAND_LINE } from './catalogue/command-line.js';
import { EMBEDDING } from './catalogue/embedding.js';
import { HOOKS_FILE } from './catalogue/hooks-file.js';
import { HOSTS } from './catalogue/hosts.js';
import { MCP_AND_MODELS } from './catalogue/mcp-and-models.js';
import { MISTAKES } from './catalogue/mistakes.js';
import { REPLIES } from './catalogue/replies.js';
import { RUNNING } from './catalogue/running.js';
import { SELECTING } from './catalogue/selecting.js';
import { TESTING } from './catalogue/testing.js';
import { TRACING } from './catalogue/tracing.js';

export const CATALOGUE = {
  'Mistakes that `check` finds': MISTAKES,
  'Loading and selecting hooks': SELECTING,
  'Running a hook': RUNNING,
  'MCP tools and models': MCP_AND_MODELS,
  'Reading replies': REPLIES,
  Embedding: EMBEDDING,
  Adapters: ADAPTERS,
  'The hooks file and its server': HOOKS_FILE,
  'Other agents': HOSTS,
  'Scenarios, probes and replay': TESTING,
  Tracing: TRACING,
  'The command line': COMMAND_LINE,
} as const;

type Sections = typeof CATALOGUE;
export type RuleId = { [Section in keyof Sections]: keyof Sections[Section] }[keyof Sections];
export type CheckRuleId = keyof typeof MISTAKES;

export function summaryOf(rule: CheckRuleId): string {
  return MISTAKES[rule];
}
