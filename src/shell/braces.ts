const MOST_WORDS = 1000;

/** `a{b,c}` gives `ab` and `ac`. A range gives only its two ends, which stand for the rest. Too many words are a RangeError. */
export function expandBraces(text: string): string[] {
  const done: string[] = [];
  const waiting = [text];
  for (let word = waiting.pop(); word !== undefined; word = waiting.pop()) {
    const words = expandInnermost(word);
    if (words) waiting.push(...words.reverse());
    else done.push(word);
    const count = done.length + waiting.length;
    if (count > MOST_WORDS || count * text.length > MOST_WORDS * 1000) throw new RangeError('Too many words.');
  }
  return [...new Set(done)];
}

function expandInnermost(word: string): string[] | undefined {
  for (const { 0: group, 1: inside = '', index } of word.matchAll(/\{([^{}]*)\}/g)) {
    const choices = /^(\w+)\.\.(\w+)(?:\.\.\d+)?$/.exec(inside)?.slice(1) ?? inside.split(',');
    if (choices.length > 1)
      return choices.map((choice) => word.slice(0, index) + choice + word.slice(index + group.length));
  }
  return undefined;
}
