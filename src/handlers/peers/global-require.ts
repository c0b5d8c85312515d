let loadsUnderWay = 0;

function requireNodeModule(name: string): object {
  const found = process.getBuiltinModule(name);
  if (found) return found;
  throw Object.assign(new Error(`Cannot find module '${name}'`), { code: 'MODULE_NOT_FOUND' });
}

/**
 * In an ES module that esbuild has bundled, a CommonJS package looks for a global `require` to get Node's modules, and
 * throws when there is none. So one is lent while such a package loads. A host's own is left alone.
 */
export async function withGlobalRequire<Module>(load: () => Promise<Module>): Promise<Module> {
  if (!Reflect.has(globalThis, 'require')) Reflect.set(globalThis, 'require', requireNodeModule);
  loadsUnderWay += 1;
  try {
    return await load();
  } finally {
    loadsUnderWay -= 1;
    const isLent = Reflect.get(globalThis, 'require') === requireNodeModule;
    if (isLent && loadsUnderWay === 0) Reflect.deleteProperty(globalThis, 'require');
  }
}
