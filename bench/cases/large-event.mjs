import { commands, fire, sessionWith } from '../hosts.mjs';
import { duration, race, report } from '../measure.mjs';

const session = await sessionWith(commands(...[1, 2, 3, 4, 5].map((hook) => `cat >/dev/null # ${hook}`)));
const count = { events: 0, serialisations: 0 };

function firing(megabytes) {
  const content = 'const text = "a line of source";\n'.repeat((megabytes * 1024 * 1024) / 33);
  const toJSON = () => {
    count.serialisations++;
    return { file_path: '/project/large.js', content };
  };
  return () => {
    count.events++;
    return fire(session, 5, { tool_name: 'Write', tool_input: { toJSON }, tool_use_id: 'toolu_1' });
  };
}

const { small, large } = await race({ small: firing(1), large: firing(10) }, { rounds: 20 });

report('A 10 MB event to five hooks', large / small, { atMost: 12 }, `${duration(large)} against ${duration(small)}`);
report('The same, serialised', count.serialisations / count.events, { atMost: 1 }, `${count.events} events`);
