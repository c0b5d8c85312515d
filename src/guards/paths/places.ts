import { findGitRoot } from '../../common/git-root.js';
import { isWithin } from '../../common/paths.js';
import type { HandlerContext } from '../../sdk/handler-types.js';
import { realPath } from './disk.js';
import { mainCheckoutOf } from './repository.js';

/** The folders that matter to the guards at one event, each by its real path. */
export interface Places {
  home: string;
  temporary: string[];
  checkout: string;
  /** Where deleting is ordinary work. */
  workAreas: string[];
  /** The event's checkout, the project's, and the main checkout of each that is a linked worktree. */
  checkouts: string[];
}

export const homeFolder = (): string => process.env.HOME || process.getBuiltinModule('node:os').homedir();

export const temporaryFolder = (): string => process.env.TMPDIR || '/tmp';

export function placesOf(context: Pick<HandlerContext, 'projectDir' | 'checkout'>): Places {
  const home = realPath(homeFolder());
  const projectDir = realPath(context.projectDir);
  // People keep their dotfiles in git. That does not make all of their home a checkout.
  const orProjectDir = (root: string): string => (isWithin(home, root) ? projectDir : root);
  const checkout = orProjectDir(realPath(context.checkout));
  const project = orProjectDir(findGitRoot(projectDir) ?? projectDir);
  const main = mainCheckoutOf(checkout);
  const checkouts = [checkout, project, main ?? checkout, mainCheckoutOf(project) ?? project];
  return {
    home,
    checkout,
    checkouts: [...new Set(checkouts)],
    temporary: [...new Set([temporaryFolder(), '/tmp', '/var/tmp', '/dev/shm'])].map((folder) => realPath(folder)),
    // A worktree is there to keep work apart. From a submodule or another clone, the project is still at hand.
    workAreas: (main === undefined ? [checkout, project] : [checkout]).filter((folder) => !isWithin(home, folder)),
  };
}
