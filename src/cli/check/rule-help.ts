import { dirname, join } from 'node:path';
import { runningFile } from '../../common/own-code.js';
import { readPortableText } from '../../common/read-text.js';
import { CATALOGUE } from '../../protocol/catalogue.js';

const SUMMARIES: Record<string, string> = Object.assign({}, ...Object.values(CATALOGUE).reverse());

export interface RuleHelp {
  summary: string;
  description: string;
  markdown: string;
}

/** Takes each rule's help from the page of rules, which the package holds beside `dist/`. */
export function readRuleHelp(): (rule: string) => RuleHelp {
  const page = readPortableText(join(dirname(runningFile() ?? ''), '..', 'docs', 'rules.md')) ?? '';
  // A link to another page would lead nowhere.
  const sections = page.replace(/\[([^\]\n]+)\]\([\w.#-]+\)/g, '$1').split(/^#{2,3} /m);
  return (rule) => {
    const summary = SUMMARIES[rule] ?? rule;
    const section = sections.find((text) => text.startsWith(`${rule}\n`))?.slice(rule.length);
    const row = new RegExp(`^\\| \`${rule}\` \\| (.*) \\|$`, 'm').exec(sections.join(''))?.[1];
    const explanation = section?.trim() ?? `${row ?? summary}.`;
    const silencing = `Where this is intended, write the comment \`hookwright-ignore ${rule}: REASON\` beside it.`;
    return {
      summary,
      description: explanation.split('\n\n')[0] ?? summary,
      markdown: `${explanation}\n\n${silencing}`,
    };
  };
}
