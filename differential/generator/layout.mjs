// Where the session starts, where the user's Claude folder is, and which of their files are links.
import { absolute, Setup } from './setup.mjs';

const repository = (folder) => ({
  [`${folder}/.git/HEAD`]: 'ref: refs/heads/main\n',
  [`${folder}/.git/objects/keep`]: '',
  [`${folder}/.git/refs/keep`]: '',
});

const worktree = (folder) => ({
  ...repository('main'),
  'main/.git/worktrees/tree/HEAD': 'ref: refs/heads/tree\n',
  'main/.git/worktrees/tree/commondir': '../..\n',
  'main/.git/worktrees/tree/gitdir': `${absolute(folder)}/.git\n`,
  [`${folder}/.git`]: `gitdir: ${absolute('main/.git/worktrees/tree')}\n`,
});

const NESTED = 'main/.claude/worktrees/tree';

/** `root` is a folder above the project, and `main` is another checkout that might be read. */
const PLACES = {
  plain: { project: 'project' },
  repository: { project: 'project', files: repository('project') },
  subfolder: { project: 'repo/app', root: 'repo', files: repository('repo') },
  'deep subfolder': { project: 'repo/packages/app', root: 'repo', files: repository('repo') },
  'subfolder without git': { project: 'repo/app', root: 'repo' },
  'repository in a repository': {
    project: 'repo/app',
    root: 'repo',
    files: { ...repository('repo'), ...repository('repo/app') },
  },
  worktree: { project: 'linked', main: 'main', files: worktree('linked') },
  'worktree inside its checkout': { project: NESTED, main: 'main', files: worktree(NESTED) },
  'subfolder of a worktree': { project: 'linked/app', root: 'linked', main: 'main', files: worktree('linked') },
  'through a link': { project: 'real', start: 'project', files: { 'real/keep': '' }, links: { project: 'real' } },
  'awkward name': { project: 'my café' },
  home: { project: 'home' },
  'below home': { project: 'home/app' },
  'below a repository at home': { project: 'home/app', root: 'home', files: repository('home') },
};

export function chooseLayout(choose) {
  const { files, links, ...place } = choose.oneOf('place', 0.45, PLACES);
  const isMoved = choose.yes('CLAUDE_CONFIG_DIR', 0.12);
  const config = isMoved ? 'config' : 'home/.claude';
  const stateFile = `${isMoved ? config : 'home'}/.claude.json`;
  const setup = new Setup({ start: place.project, ...place, config, isMoved, stateFile });
  Object.assign(setup.files, files);
  Object.assign(setup.links, links);
  if (isMoved) setup.env.CLAUDE_CONFIG_DIR = absolute(config);

  // The product is run with --trust, so Claude Code must trust the folder too.
  const folders = [place.project, place.root, place.main].filter(Boolean);
  const projects = Object.fromEntries(folders.map((folder) => [absolute(folder), { hasTrustDialogAccepted: true }]));
  setup.files[stateFile] = { projects };
  return setup;
}

export function chooseLinks(choose, setup) {
  const { project, config } = setup.layout;
  const name = choose.maybe('link', 0.15, {
    'project settings': setup.pathOf('project'),
    'local settings': setup.pathOf('local'),
    'user settings': setup.pathOf('user'),
    'managed settings': setup.pathOf('managed'),
    'drop-in': setup.pathOf('drop-in'),
    'project folder': `${project}/.claude`,
    'user folder': config,
    'project skills': `${project}/.claude/skills`,
    'user skills': `${config}/skills`,
    'project agents': `${project}/.claude/agents`,
  });
  if (name) setup.turnIntoLink(name, `dotfiles/${name.split('/').at(-1)}`);
}
