import type { Fault } from '../../behaviour/index.js';
import type { CheckRuleId } from '../../protocol/catalogue.js';
import { excerpt } from '../../protocol/text.js';
import { afterFailure } from '../behaviour/launches.js';
import type { Rule } from '../rule.js';

function fromFaults(name: CheckRuleId, kind: Fault['kind']): Rule {
  return {
    name,
    check: ({ entries }) =>
      entries.flatMap((entry) =>
        entry.behaviour.faults
          .filter(
            (fault, index, all) =>
              fault.kind === kind &&
              index === all.findIndex((other) => other.kind === kind && other.at.file === fault.at.file),
          )
          .map(({ at, problem, fix, command }) => ({
            severity: 'error',
            at,
            message: `This code fails${command.decides ? afterFailure(entry) : ''}: ${excerpt(problem, 400)}.`,
            fix,
          })),
      ),
  };
}

export const scriptSyntax = fromFaults('script-syntax', 'syntax');
export const moduleType = fromFaults('module-type', 'module-type');
