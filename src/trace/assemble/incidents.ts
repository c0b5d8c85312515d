import { groupBy } from '../../common/lists.js';
import { type Fact, isExact, ofType } from '../facts/fact.js';
import { type Draft, firstKnown, type OwnerOf, summarise, toolKey } from './draft.js';
import { bestTimed } from './order.js';

/** The failure that ends a turn is reported by both sources, and is one span. Each retried one is its own. */
export function draftApiErrors(facts: readonly Fact[], ownerOf: OwnerOf): Draft[] {
  const failures = groupBy(ofType(facts, 'api-error'), (fact) => `api-error:${fact.retryId ?? ownerOf(fact)}`);
  return [...failures].map(([key, reports]) => {
    const report = bestTimed(reports) ?? reports[0];
    const text = reports.find((known) => known.text)?.text;
    return {
      key,
      parent: ownerOf(report),
      kind: 'api-error',
      name: 'API error',
      summary: summarise(text),
      status: 'error',
      start: report.at,
      end: report.at,
      approximate: !isExact(report),
      agentId: report.agentId,
      output: text,
      details: {
        errorType: firstKnown(reports, 'errorType'),
        httpStatus: firstKnown(reports, 'httpStatus'),
        retried: report.retryId !== undefined,
      },
    };
  });
}

function hookKey({ event, at, run, entryId, toolId }: Fact<'hook'>): string {
  return run ? `hook:${event}:${at}:${run.index}` : `block:${event}:${entryId ?? toolId ?? at}`;
}

/** An embedded engine reports every run. Under Claude Code only blocks can be seen, from their effects. */
export function draftHooks(facts: readonly Fact[], ownerOf: OwnerOf, tools: readonly Draft[]): Draft[] {
  const all = ofType(facts, 'hook');
  const runs = all.filter(({ run }) => run);
  const toolKeys = new Set(tools.map(({ key }) => key));
  return [...groupBy(runs.length > 0 ? runs : all, hookKey)].map(([key, [fact]]) => ({
    key,
    parent: toolKeys.has(toolKey(fact.toolId)) ? toolKey(fact.toolId) : ownerOf(fact),
    kind: 'hook',
    name: `${fact.event} hook`,
    summary: summarise(fact.run?.label ?? fact.reason),
    status: fact.status,
    start: fact.run?.start ?? fact.at,
    end: fact.run?.end ?? fact.at,
    approximate: !fact.run,
    agentId: fact.agentId,
    input: fact.run?.label,
    output: fact.output,
    details: { event: fact.event, ...fact.details },
  }));
}
