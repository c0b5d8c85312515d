// A case is a function of named choices. The first option of each is the plain one, so a recipe lists only the others.
import { hash } from 'node:crypto';

export class Choices {
  /** The choices that were not the plain one, as `{ name: label }`. */
  recipe = {};
  /** Every choice that was made, with the labels that it had to choose from. */
  made = new Map();
  #decide;

  /** `decide(name, weights)` gives a label, and anything that is not on offer counts as the plain one. */
  constructor(decide) {
    this.#decide = decide;
  }

  /**
   * Each choice is drawn from its own name, so adding one to the generator leaves the others as they were.
   * With a `focus`, the choices whose names match it have more even odds, and all others are the plain one.
   */
  static seeded(seed, index, focus) {
    return new Choices((name, given) => {
      if (focus && name !== 'hook1' && !focus.test(name)) return undefined;
      const weights = focus ? given.map(([label, weight]) => [label, Math.sqrt(weight)]) : given;
      const fraction = Number.parseInt(hash('md5', `${seed} ${index} ${name}`).slice(0, 8), 16) / 2 ** 32;
      let rest = fraction * weights.reduce((sum, [, weight]) => sum + weight, 0);
      for (const [label, weight] of weights) {
        rest -= weight;
        if (rest < 0) return label;
      }
    });
  }

  static following(recipe) {
    return new Choices((name) => recipe[name]);
  }

  /** One label of `{ label: weight }`. A weight of `false` takes the option off offer. */
  weighted(name, weights) {
    const offered = Object.entries(weights).filter(([, weight]) => weight !== false);
    const labels = offered.map(([label]) => label);
    const decided = this.#decide(name, offered);
    const label = labels.includes(decided) ? decided : labels[0];
    if (label !== labels[0]) this.recipe[name] = label;
    this.made.set(name, { label, labels });
    return label;
  }

  /** One value of `{ label: value }`: with `chance` any but the first. A value of `false` takes the option off offer. */
  oneOf(name, chance, table) {
    const labels = Object.keys(table).filter((label) => table[label] !== false);
    const weightAt = (index) => (index === 0 ? 1 - chance : chance / (labels.length - 1));
    return table[this.weighted(name, Object.fromEntries(labels.map((label, index) => [label, weightAt(index)])))];
  }

  /** The same, where the plain option is `undefined`. */
  maybe(name, chance, table) {
    return this.oneOf(name, chance, { none: undefined, ...table });
  }

  yes(name, chance) {
    return this.weighted(name, { no: 1 - chance, yes: chance }) === 'yes';
  }
}
