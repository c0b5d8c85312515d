import { readFileSync } from 'node:fs';

/** A file under Linux's /proc. It is empty on other systems, and when the process has gone. */
export function readProcFile(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

export interface HostState {
  /** The memory whose page tables a fork has to copy. */
  megabytes: number;
  /** What a child takes from its parent, and what the helper therefore must have in common with the host. */
  identity: string;
}

/** Undefined where it cannot be read. Only Linux forks to start a process, so only there does the size matter. */
export function readHostState(): HostState | undefined {
  const status = process.platform === 'linux' ? readProcFile('self/status') : '';
  if (!status) return undefined;
  return {
    megabytes: Number(/^VmRSS:\s*(\d+)/m.exec(status)?.[1] ?? 0) / 1024,
    identity: status.match(/^(?:Umask|Uid|Gid|Groups):.*/gm)?.join() ?? '',
  };
}
