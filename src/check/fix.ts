import { isUtf8 } from 'node:buffer';
import { chmodSync, readFileSync, statSync } from 'node:fs';
import { readConfigFile } from '../config/files.js';
import { rewriteFile } from '../install/settings-file.js';
import type { Diagnostic } from '../protocol/diagnostic.js';
import { type CheckOptions, check, type Problem, type Report } from './check.js';
import type { Edit } from './rule.js';

/** One repair can uncover the next, as when a file first parses. The loader reports one trailing comma at a time. */
const MOST_PASSES = 100;

/** Makes every safe repair, and reports what is left. */
export async function checkAndFix(options: CheckOptions): Promise<Report & { fixed: Diagnostic[] }> {
  const fixed: Diagnostic[] = [];
  let report = await check(options);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const files = new Set(report.problems.flatMap(({ repair }) => repair?.file ?? []));
    const before = fixed.length;
    for (const file of files) fixed.push(...(await repairFile(file, report.problems)));
    if (fixed.length === before) break;
    report = await check(options);
  }
  return { ...report, fixed };
}

async function repairFile(file: string, problems: readonly Problem[]): Promise<Diagnostic[]> {
  const fixed: Diagnostic[] = [];
  const edits: (Edit & { diagnostic: Diagnostic })[] = [];
  for (const { repair, diagnostic } of problems) {
    if (repair?.file !== file) continue;
    if ('text' in repair) edits.push({ ...repair, diagnostic });
    else {
      const { mode } = statSync(file);
      // Whoever may read it may now run it.
      chmodSync(file, mode | ((mode & 0o444) >> 2));
      if (statSync(file).mode !== mode) fixed.push(diagnostic);
    }
  }
  const original = readConfigFile(file);
  // Writing back text that was decoded with losses would destroy the bytes that it stood for.
  if (edits.length === 0 || typeof original !== 'string' || !isUtf8(readFileSync(file))) return fixed;

  let text = original;
  let untouchedUpTo = Number.POSITIVE_INFINITY;
  // From the end, so that offsets hold. An edit that overlaps another waits for the next pass.
  for (const edit of edits.sort((a, b) => b.from - a.from)) {
    if (edit.to >= untouchedUpTo) continue;
    text = text.slice(0, edit.from) + edit.text + text.slice(edit.to);
    untouchedUpTo = edit.from;
    fixed.push(edit.diagnostic);
  }
  await rewriteFile(file, text);
  return fixed;
}
