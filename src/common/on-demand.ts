/**
 * Loads a package on first use. It is required, not imported, because selecting hooks is synchronous.
 * The build replaces this file in the runner, which must work as one script.
 */
export function onDemand<Module>(name: 'unbash' | 'ignore' | 'semver'): () => Module {
  let loaded: Module | undefined;
  return () => {
    loaded ??= process.getBuiltinModule('node:module').createRequire(import.meta.url)(name) as Module;
    return loaded;
  };
}
