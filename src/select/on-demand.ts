/**
 * Loads a package on first use. It is required, not imported, because selecting hooks is synchronous.
 * hooks-file/runtime.ts finds the calls by this function's name.
 */
export function onDemand<Module>(name: string): () => Module {
  let loaded: Module | undefined;
  return () => {
    loaded ??= process.getBuiltinModule('node:module').createRequire(import.meta.url)(name) as Module;
    return loaded;
  };
}
