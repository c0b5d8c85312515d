/** Loads a package on first use. It is required, not imported, because selecting hooks is synchronous. */
export function onDemand<Module>(name: string): () => Module {
  let loaded: Module | undefined;
  return () => {
    loaded ??= process.getBuiltinModule('node:module').createRequire(import.meta.url)(name) as Module;
    return loaded;
  };
}
