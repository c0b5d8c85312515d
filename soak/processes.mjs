// What Linux's /proc says about this process and the ones below it.
import fs from 'node:fs';

function read(file) {
  try {
    return fs.readFileSync(`/proc/${file}`, 'utf8');
  } catch {
    return '';
  }
}

const childrenOf = (pid) => read(`${pid}/task/${pid}/children`).split(' ').filter(Boolean).map(Number);
const isHelper = (pid) => read(`${pid}/cmdline`).includes('hookwright-helper.js');

export const countDescriptors = (pid = 'self') => fs.readdirSync(`/proc/${pid}/fd`).length;

export const residentMegabytes = (pid) => Number(/^VmRSS:\s*(\d+)/m.exec(read(`${pid}/status`))?.[1] ?? 0) / 1024;

/** Only a child of this process can be our helper. */
export const findHelper = () => childrenOf(process.pid).find(isHelper);

export const countHooks = () =>
  childrenOf(process.pid).reduce((count, pid) => count + (isHelper(pid) ? childrenOf(pid).length : 1), 0);

/** Every living process that a hook of this project started, whoever its parent is now. */
export function findHookProcesses(projectDir) {
  return fs
    .readdirSync('/proc')
    .filter((pid) => Number(pid) && read(`${pid}/environ`).split('\0').includes(`CLAUDE_PROJECT_DIR=${projectDir}`))
    .map(Number);
}
