import { basename } from 'node:path';
import { isWiring } from '../../hooks-file/recognise-wiring.js';
import { excerpt } from '../../protocol/text.js';
import { isTooLongToSearch } from '../behaviour/foreign.js';
import type { Rule } from '../rule.js';
import { placeOf } from '../setup/places-in-file.js';
import type { Entry } from '../setup/setup.js';

export const notAnalysed: Rule = {
  name: 'not-analysed',
  *check({ entries }) {
    for (const entry of entries) {
      const message = whyUnread(entry);
      if (message)
        yield { severity: 'info', at: placeOf(entry, 'command'), message, fix: 'Try it with `hookwright run`.' };
    }
  },
};

function whyUnread({ hook: { handler }, program }: Entry): string | undefined {
  // A bundle is checked through the hooks.ts that it was made from.
  if (isWiring({ ...handler })) return undefined;
  const onlyConfiguration = "so only this hook's configuration was checked.";
  if (handler.type === 'command' && handler.shell === 'powershell' && !handler.args)
    return `PowerShell is not read, ${onlyConfiguration}`;
  if (program.tooLarge) return `The shell code is too long or too deeply nested to follow, ${onlyConfiguration}`;
  const foreign = program.commands.flatMap(({ foreign }) =>
    foreign && isTooLongToSearch(foreign) ? (foreign.file ?? 'inline code') : [],
  );
  const names = [...new Set([...program.unread, ...foreign])].map((name) => excerpt(basename(name)));
  return names.length > 0
    ? `This code is too long or too many calls deep to read, so it was not checked: ${names.join(', ')}.`
    : undefined;
}
