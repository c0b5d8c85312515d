// Plays scenarios in one real agent. SCENARIO=a,b picks some, SHOW=1 prints the agent's output, and RECORD=1 stores the cases.
import '../lib/isolation.mjs';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../test/hosts/project.mjs';
import { makeBox, REPO } from './box.mjs';
import { converse } from './converse.mjs';
import { EFFECTS } from './scenarios/effects.mjs';
import { PORTABLE } from './scenarios/portable.mjs';
import { SET_UPS } from './scenarios/set-ups.mjs';

const { HOSTS_DIR, SCENARIO, RECORD } = process.env;

export async function checkAgent(agent) {
  if (!HOSTS_DIR) throw new Error('Set HOSTS_DIR to the folder in which the agents are installed: see docs/hosts.md.');
  const all = [PORTABLE, ...EFFECTS, ...SET_UPS, ...agent.scenarios];
  for (const scenario of all.filter(({ name }) => SCENARIO?.split(',').includes(name) ?? true)) {
    const files = typeof scenario.files === 'function' ? scenario.files(agent) : scenario.files;
    const box = makeBox(files);
    try {
      box.cli('install', '--host', agent.name, '--trust', '--yes');
      const results = await scenario.play({ agent, box, converse: (...rest) => converse(agent, box, ...rest) });
      const lost = Object.keys(results).filter((effect) => !results[effect]);
      const count = Object.keys(results).length;
      console.log(`${agent.name} ${scenario.name}: ${count - lost.length} of ${count} hold`);
      for (const effect of lost) console.log(`  LOST: ${effect}`);
      if (lost.length > 0) process.exitCode = 1;
      else if (RECORD && scenario.isRecorded !== false) record(agent, scenario.name, files, box);
    } finally {
      box.remove();
    }
  }
}

/** `evidence` is the part of the agent's own files that its reader needs. */
function record(agent, name, files, box) {
  const steps = box
    .read('../steps')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const rows = (list) => `[\n${list.map((row) => `    ${JSON.stringify(row)}`).join(',\n')}\n  ]`;
  const text = `{
  "version": "${agent.version}",
  "files": ${JSON.stringify({ ...files, ...agent.evidence?.(box, steps) })},
  "steps": ${rows(steps)},
  "seen": ${rows(box.seen())}
}\n`;
  const file = path.join(REPO, 'test/hosts/cases', agent.name, `${name}.json`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text.replaceAll(box.root, ROOT));
}
