export type { Component, ComponentKind } from './components/component.js';
export { skillRootOf } from './components/component.js';
export { componentAt, findComponent, listAgentNames } from './components/find.js';
export { skillFolders } from './components/folders.js';
export { listComponents } from './components/list.js';
export { loadComponent } from './components/load.js';
