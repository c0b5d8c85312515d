// The counts at the end of a run.

/** Whether the recording shows anything but what happens without hooks. */
function hasEffect({ model = [], user = [], permission, halted, proceeds, keepsWorking, retry }) {
  return Boolean(model.length || user.length || permission || halted || proceeds === false || keepsWorking || retry);
}

const line = (count, label) => `${String(count).padStart(6)}  ${label}`;

/** Each result is a verdict of `judge`, with its `testCase`. */
export function summarize(results) {
  const count = (holds) => results.filter(holds).length;
  const ofKind = (wanted) => count(({ kind }) => kind === wanted);
  const departures = results.flatMap((result) => result.departures ?? []);
  const countOf = (row) => departures.filter((other) => other === row).length;
  const events = new Set(results.map(({ testCase }) => testCase.input.hook_event_name));
  return [
    line(results.length, `cases, on ${events.size} events`),
    line(
      count(({ expect }) => expect?.ran.length),
      '  in which Claude Code ran a hook',
    ),
    line(
      count(({ expect }) => expect && hasEffect(expect)),
      '  in which a hook led to a decision or a message',
    ),
    line(ofKind('agreement'), 'agree'),
    line(ofKind('departure'), 'differ by listed departures'),
    ...[...new Set(departures)].sort().map((row) => line(countOf(row), `  ${row}`)),
    line(ofKind('race'), 'are races: Claude Code agreed when it was asked again'),
    line(ofKind('disagreement'), 'disagree'),
  ].join('\n');
}
