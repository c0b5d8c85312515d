import { InvalidArgumentError } from 'commander';

/** A reader for a flag whose value is a number above 0, up to `most`. */
export function positiveNumber(most: number, { whole = false } = {}): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (value > 0 && value <= most && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Give a ${whole ? 'whole ' : ''}number above 0, up to ${most}.`);
  };
}
