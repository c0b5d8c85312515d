// Takes choices out of a recipe for as long as its case still shows the fault.
import { Choices } from './generator/choices.mjs';
import { generate } from './generator/generate.mjs';

/** `hook2` takes `hook2.form` with it. Whole families come first, since each try costs a recording. */
function cutsOf(recipe) {
  const names = Object.keys(recipe);
  const familyOf = (head) => names.filter((name) => name === head || name.startsWith(`${head}.`));
  const families = [...new Set(names.map((name) => name.split('.')[0]))].map(familyOf);
  const large = families.filter((family) => family.length > 1).sort((a, b) => b.length - a.length);
  return [...large, ...names.map((name) => [name])];
}

const without = (recipe, cut) => Object.fromEntries(Object.entries(recipe).filter(([name]) => !cut.includes(name)));
const sizeOf = ({ recipe }) => Object.keys(recipe).length;

/** Gives a generated case from which no single choice can be taken. */
export async function shrink(generated, showsFault) {
  let smallest = generated;
  for (const cut of cutsOf(generated.recipe)) {
    const candidate = generate(Choices.following(without(smallest.recipe, cut)));
    if (sizeOf(candidate) < sizeOf(smallest) && (await showsFault(candidate.testCase))) smallest = candidate;
  }
  return smallest === generated ? smallest : shrink(smallest, showsFault);
}
