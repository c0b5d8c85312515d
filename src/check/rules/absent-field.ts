import type { FieldRead } from '../../behaviour/index.js';
import { formatLocation } from '../../protocol/diagnostic.js';
import { excerpt } from '../../protocol/text.js';
import { type Absence, findAbsence } from '../behaviour/fields.js';
import { servesSeveralEvents } from '../behaviour/replies.js';
import { toolsAt } from '../behaviour/tools.js';
import type { Finding, Rule } from '../rule.js';
import type { Entry } from '../setup/setup.js';

interface Lookup {
  entry: Entry;
  read: FieldRead;
  absence?: Absence;
  place: string;
}

const isWithin = (path: string, field: string): boolean => path === field || path.startsWith(`${field}.`);

export const absentField: Rule = {
  name: 'absent-field',
  *check({ entries }) {
    const lookups = entries.map(lookupsOf);
    // One script may serve several hooks, of which one has the field.
    const usefulPlaces = new Set(lookups.flat().flatMap(({ absence, place }) => (absence ? [] : place)));
    for (const ofEntry of lookups) {
      const present = [...new Set(ofEntry.flatMap(({ absence, read }) => (absence ? [] : read.field)))];
      const reported = new Set<string>();
      for (const { entry, read, absence, place } of ofEntry) {
        if (!absence || reported.has(absence.field) || usefulPlaces.has(place) || isExcused(absence, entry, present))
          continue;
        reported.add(absence.field);
        yield describe(absence, read, entry);
      }
    }
  },
};

function lookupsOf(entry: Entry): Lookup[] {
  const { group, behaviour } = entry;
  return behaviour.reads.flatMap((read) => {
    const tools = group.facts.tool ? toolsAt(entry, read.conditions) : [];
    // No call gets to a branch for a tool that the hook is not selected for.
    if (group.facts.tool && tools.length === 0) return [];
    return {
      entry,
      read,
      absence: findAbsence(read.field, group.event, tools),
      place: `${formatLocation(read.at)} ${read.field}`,
    };
  });
}

/** It is read beside the right field, or is a fallback, or belongs to an event or a tool that the code also serves. */
function isExcused({ field, meant, isElsewhere }: Absence, entry: Entry, present: readonly string[]): boolean {
  const { fallbacks, written } = entry.behaviour;
  const standIns = fallbacks.filter((group) => group.some((path) => isWithin(path, field))).flat();
  const looksAtTool = field.startsWith('tool_input.') && present.some((path) => path.startsWith('tool_input.'));
  return (
    written.some((path) => isWithin(field, path)) ||
    [...meant, ...standIns].some((path) => present.includes(path)) ||
    (isElsewhere && (servesSeveralEvents(entry) || (looksAtTool && meant.length === 0)))
  );
}

function describe({ field, owner, meant: [meant], advice }: Absence, { at }: FieldRead, { behaviour }: Entry): Finding {
  const isTested = behaviour.steps.some(({ conditions }) =>
    conditions.some(({ trial }) => trial.fields.some((path) => isWithin(path, field))),
  );
  // New fields appear, so a name that is merely unknown is no mistake.
  const isCertain = meant !== undefined || advice !== undefined;
  return {
    severity: !isCertain ? 'info' : isTested ? 'error' : 'warning',
    at,
    message: isCertain
      ? `${owner} has no ${excerpt(field, 60)}, so this never gets a value${isTested ? ', and its test always comes out the same' : ''}.`
      : `${owner} is not known to have ${excerpt(field, 60)}.`,
    fix: meant ? `Read ${meant}.` : (advice ?? 'Run `hookwright events` for the fields of an event.'),
  };
}
