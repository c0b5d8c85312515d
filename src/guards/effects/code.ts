// Finds calls that touch files in the code of any usual scripting language. It reads tokens, and knows no grammar.
import { UNKNOWN } from '../../shell/follow/command.js';
import { table } from '../../shell/table.js';
import { argumentsAfter, type CodeContext, pathOf, receiverBefore, type Token, tokensOf } from './code-values.js';
import { type Doings, type Effect, type EffectKind, each } from './effect.js';

type Call = EffectKind | 'open' | 'copy' | 'run';

/** `os.remove` is that function of that module alone. `.unlink` is a method of a path, when it is given no other. */
// biome-ignore format: one row a kind of call
const callNamed = table<Call>(() => ({
  'rmtree remove_tree removedirs rm rmSync rm_r rm_rf rm_f rmdir rmdirSync unlink unlinkSync removeSync rimraf rimrafSync rimraf.sync emptyDir emptyDirSync remove_dir remove_entry remove_entry_secure send2trash': 'delete',
  'os.remove fs.remove fse.remove Deno.remove FileUtils.remove file.remove File.delete Dir.delete .unlink .rmdir .rmtree': 'delete',
  'readFile readFileSync readTextFile readTextFileSync createReadStream read_file file_get_contents readfile dotenv_values slurp File.read File.readlines File.foreach File.binread IO.read IO.readlines Bun.file .read_text .read_bytes': 'read',
  'writeFile writeFileSync writeTextFile appendFile appendFileSync createWriteStream write_file file_put_contents truncateSync os.truncate File.write IO.write Bun.write FileUtils.touch .write_text .write_bytes .touch': 'write',
  'open openSync fopen File.new': 'open',
  'copyfile copy2 copytree copyFile copyFileSync cpSync shutil.copy FileUtils.cp FileUtils.cp_r': 'copy',
  'rename renameSync shutil.move os.replace FileUtils.mv': 'move',
  'system popen Popen execSync execFile execFileSync spawn spawnSync shell_exec passthru check_call check_output getoutput subprocess.run subprocess.call sp.run child_process.exec cp.exec os.execute': 'run',
}));

export function doingsOfCode(
  code: string,
  context: Omit<CodeContext, 'variables'> & { hasBackticks?: boolean },
): Doings {
  const tokens = tokensOf(code);
  const scope: CodeContext = { ...context, variables: new Map() };
  const effects: Effect[] = [];
  const scripts: string[] = [];
  for (const [at, token] of tokens.entries()) {
    if (token.quote === '`' && context.hasBackticks) scripts.push(token.text);
    if (token.quote !== undefined || !/^[\w$]/.test(token.text)) continue;
    noteAssignment(tokens, at, scope);

    const isMember = tokens[at - 1]?.text === '.';
    const method = isMember ? callNamed(`.${token.text}`) : undefined;
    const call = callNamed(token.text) ?? (isMember ? callNamed(`${ownerOf(tokens, at)}.${token.text}`) : undefined);
    if (!call && !method) continue;
    const args = argumentsAfter(tokens, at);
    const isGivenPath = call !== undefined && args[0] !== undefined && args[0][1]?.text !== '=';
    if (method && !isGivenPath)
      effects.push({ kind: method as EffectKind, path: pathOf(receiverBefore(tokens, at), scope) });
    else if (call === 'run') scripts.push(scriptOf(args, scope));
    else if (call && isGivenPath)
      effects.push(
        ...effectsOfCall(
          call,
          args.map((arg) => pathOf(arg, scope)),
        ),
      );
  }
  return { effects, scripts };
}

/** The name before the dot, or the module in `require('fs').remove`. */
function ownerOf(tokens: Token[], at: number): string | undefined {
  return tokens[tokens[at - 2]?.text === ')' ? at - 3 : at - 2]?.text;
}

/** `name = value` and `for name in values`. */
function noteAssignment(tokens: Token[], at: number, scope: CodeContext): void {
  const [before, name = '', next] = [at - 1, at, at + 1].map((index) => tokens[index]?.text);
  const isAssignment = next === '=' && before !== ',' && before !== '(';
  if (!isAssignment && next !== 'in' && next !== 'of') return;
  const [value = []] = argumentsAfter(tokens, at + 1, false);
  scope.variables.set(name, pathOf(value, scope));
}

function effectsOfCall(call: Exclude<Call, 'run'>, values: string[]): Effect[] {
  const [path = UNKNOWN, second = ''] = values;
  if (call === 'copy' || call === 'move') {
    return [
      ...each('read', [path], true),
      ...each('move', call === 'move' ? [path] : [], true),
      ...each('write', [second]),
    ];
  }
  if (call !== 'open') return each(call, [path], call === 'delete');
  // Perl's `open` takes a handle first, and has the mode before the path.
  const perl = /^(\+?[<>]+)\s*(.*)/s.exec(second);
  if (perl) return each(perl[1] === '<' ? 'read' : 'write', [perl[2] || (values[2] ?? '')]);
  return each(/^[rbt]*[wax+][bt+]*$/.test(second) ? 'write' : 'read', [path]);
}

/** A command is given as one string of shell code, or as its words. */
function scriptOf(args: Token[][], scope: CodeContext): string {
  const positional = args.filter((arg) => arg[1]?.text !== '=' && arg[0]?.text !== '{');
  const words = positional.flatMap((arg) => (arg[0]?.text === '[' ? argumentsAfter(arg, -1) : [arg]));
  const values = words.map((word) => pathOf(word, scope));
  // Code starts other programs all the time, and one that is not named here is no more suspect than the script itself.
  if (values[0]?.startsWith(UNKNOWN)) return '';
  return values.length === 1
    ? (values[0] ?? '')
    : values.map((value) => `'${value.replaceAll("'", "'\\''")}'`).join(' ');
}
