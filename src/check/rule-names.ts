import { CATALOGUE } from '../protocol/catalogue.js';
import { closestName } from '../protocol/text.js';
import { RULES } from './rule-list.js';

/** The findings of the loader and of `--host` are turned off and silenced like any rule. */
const OF_OTHERS = { ...CATALOGUE['Loading and selecting hooks'], ...CATALOGUE['Other agents'] };

/** What is wrong with the name of a rule, if anything. */
export function findNameFault(name: string): { message: string; fix: string } | undefined {
  const names: string[] = [...RULES.map((rule) => rule.name), ...Object.keys(OF_OTHERS)];
  if (names.includes(name)) return undefined;
  const meant = closestName(name, names);
  return {
    message: `There is no rule named "${name}".`,
    fix: meant ? `Did you mean ${meant}?` : 'Run `hookwright check --rules` for the list.',
  };
}
