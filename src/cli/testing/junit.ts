import { escapeControls } from '../../protocol/text.js';

export interface TestCase {
  suite: string;
  name: string;
  durationMs: number;
  /** Absent when it passed. */
  failure?: string[];
  /** Why it was not run. */
  skipped?: string;
}

/** XML cannot hold most control characters, even as references. */
function escapeXml(text: string): string {
  return escapeControls(text)
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${escapeXml(String(value))}"`)
    .join(' ');
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}

function totals(name: string, cases: readonly TestCase[]): string {
  const time = seconds(cases.reduce((sum, { durationMs }) => sum + durationMs, 0));
  return attributes({ name, tests: cases.length, failures: cases.filter(({ failure }) => failure).length, time });
}

function renderCase({ suite, name, durationMs, failure, skipped }: TestCase): string[] {
  const opening = `    <testcase ${attributes({ classname: suite, name, time: seconds(durationMs) })}`;
  if (skipped) return [`${opening}><skipped ${attributes({ message: skipped })}/></testcase>`];
  if (!failure) return [`${opening}/>`];
  const message = failure.slice(0, 3).join(' ').replace(/\s+/g, ' ');
  return [
    `${opening}>`,
    `      <failure ${attributes({ message })}>${escapeXml(failure.join('\n'))}</failure>`,
    '    </testcase>',
  ];
}

export function renderJunit(cases: readonly TestCase[]): string {
  const suites = [...new Set(cases.map(({ suite }) => suite))].flatMap((name) => {
    const own = cases.filter(({ suite }) => suite === name);
    return [`  <testsuite ${totals(name, own)}>`, ...own.flatMap(renderCase), '  </testsuite>'];
  });
  const lines = ['<?xml version="1.0" encoding="UTF-8"?>', `<testsuites ${totals('hookwright', cases)}>`, ...suites];
  return `${lines.join('\n')}\n</testsuites>\n`;
}
