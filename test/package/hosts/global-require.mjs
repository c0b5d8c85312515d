// `ai` 6 needs this in an ES module from esbuild, with or without Hookwright: one of its packages requires Node's modules.
globalThis.require ??= process.getBuiltinModule;
