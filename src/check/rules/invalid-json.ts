import { readConfigFile } from '../../config/files.js';
import type { Finding, Rule } from '../rule.js';
import { fromLoader } from './loading.js';

const loader = fromLoader('invalid-json');

export const invalidJson: Rule = {
  ...loader,
  check: (setup) => [...loader.check(setup)].map((finding) => ({ ...finding, repair: removeComma(finding) })),
};

function removeComma({ at: { file = '', line = 1, column = 1 } }: Finding): Finding['repair'] {
  const text = readConfigFile(file);
  if (typeof text !== 'string') return undefined;
  const from = text.split('\n', line - 1).reduce((offset, { length }) => offset + length + 1, column - 1);
  return /^,\s*[}\]]/.test(text.slice(from)) ? { file, from, to: from + 1, text: '' } : undefined;
}
