import { groupBy, type NonEmpty } from '../../common/lists.js';
import { type Fact, isExact, ofType } from '../facts/fact.js';
import { type Draft, firstKnown, type OwnerOf } from './draft.js';
import { bestTimed } from './order.js';

type Report = Fact<'compact-start' | 'compact-end'>;

/** A compaction has no id, so its reports are tied by time: a repeat follows at once, the other source soon after. */
const WITHIN_MS = { repeat: 1_000, otherSource: 60_000 };

function belongsTo(reports: NonEmpty<Report>, report: Report): boolean {
  const ends = ofType(reports, 'compact-end');
  if (report.type === 'compact-start') return ends.length === 0 && report.at - reports[0].at < WITHIN_MS.repeat;
  const twin = ends.find((end) => isExact(end) === isExact(report));
  if (twin) return report.at - twin.at < WITHIN_MS.repeat;
  return ends.every(({ at }) => report.at - at < WITHIN_MS.otherSource);
}

/** A transcript drops the fraction of a millisecond, so its entry can seem to come before the event that caused it. */
function latestTimeOf(report: Report): number {
  return isExact(report) ? report.at : report.at + 1;
}

function splitCompactions(reports: readonly Report[]): NonEmpty<Report>[] {
  const compactions: NonEmpty<Report>[] = [];
  for (const report of reports.toSorted((a, b) => latestTimeOf(a) - latestTimeOf(b))) {
    const current = compactions.at(-1);
    if (current && belongsTo(current, report)) current.push(report);
    else compactions.push([report]);
  }
  return compactions;
}

export function draftCompactions(facts: readonly Fact[], ownerOf: OwnerOf): Draft[] {
  const byAgent = groupBy(ofType(facts, 'compact-start', 'compact-end'), ({ agentId }) => agentId ?? '');
  return [...byAgent].flatMap(([agent, all]) =>
    splitCompactions(all).map((reports, index): Draft => {
      const [first] = reports;
      const ends = ofType(reports, 'compact-end');
      const ended = bestTimed(ends);
      const wasSeenStarting = first.type === 'compact-start';
      return {
        key: `compaction:${agent}:${index}`,
        parent: ownerOf(first),
        kind: 'compaction',
        name: 'Compaction',
        status: ended ? 'ok' : 'unfinished',
        start: wasSeenStarting ? first.at : first.at - (firstKnown(ends, 'durationMs') ?? 0),
        end: (ended ?? first).at,
        approximate: !wasSeenStarting || !isExact(ended ?? first),
        agentId: first.agentId,
        output: firstKnown(ends, 'text'),
        details: { trigger: firstKnown(reports, 'trigger'), tokensBefore: firstKnown(ends, 'tokensBefore') },
      };
    }),
  );
}
