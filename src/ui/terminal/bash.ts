import { Bash, defineCommand, getCommandNames, type CommandName } from 'just-bash/browser';
import type { CommandResult } from './messages';
import { labFetch, type AskLab } from './network';
import { tools } from './tools';

const STATE_FILE = '/tmp/.shell-state';
const MOST_OUTPUT_CHARACTERS = 100_000;
const NOT_KEPT = '^declare -[a-zA-Z-]+ (__|[^a-zA-Z_]|(BASHOPTS|SHELLOPTS)=)';
/** The gzip family needs Node's zlib. */
const COMMANDS = getCommandNames().filter((name) => !/^(gzip|gunzip|zcat)$/.test(name)) as CommandName[];
const UNFINISHED = /got EOF|unexpected EOF/;
/** just-bash drops what an aborted command has printed. So Ctrl+C first ends it at a `sleep`, for this long. */
const GENTLE_STOP_MS = 200;
const ENDLESS = /^bash: .*(too many (commands|iterations)).*$/m;

/**
 * just-bash forgets everything but files after each command. So the shell's state is kept as the script
 * that restores it: it is read before the command and written after.
 */
const SESSION = [
  'shopt -s expand_aliases',
  'sleep() { command sleep "$@" && { __carry_on || exit 130; }; }',
  `source ${STATE_FILE} 2>/dev/null`,
  'eval "$__command"',
  '__status=$?',
  `{ declare -p | grep -vE '${NOT_KEPT}'; alias; set +o | grep -v errexit; printf 'cd %q\\n' "$PWD"; } >${STATE_FILE} 2>/dev/null`,
  'exit $__status',
].join('; ');

/** `declare -f` prints no bodies, so functions are picked out of each command's syntax tree. */
const functionReader = new Bash();
functionReader.registerTransformPlugin({
  name: 'functions',
  transform: ({ ast }) => ({
    ast: {
      ...ast,
      statements: ast.statements.filter(
        ({ pipelines }) => pipelines.length === 1 && pipelines[0].commands[0]?.type === 'FunctionDef',
      ),
    },
  }),
});

const shown = (text: string) =>
  text.length > MOST_OUTPUT_CHARACTERS
    ? `${text.slice(0, MOST_OUTPUT_CHARACTERS)}\n… and more, which is not shown.\n`
    : text;

export interface ShellState {
  functions: string;
  variables: string;
  exitCode: number;
}

export const FRESH_STATE: ShellState = { functions: '', variables: '', exitCode: 0 };

/** A shell with files of its own in memory, whose only network is the learner's lab. */
export function openBash(askLab: AskLab) {
  let interrupt: AbortSignal | undefined;
  const carryOn = defineCommand('__carry_on', async () => ({
    stdout: '',
    stderr: '',
    exitCode: interrupt?.aborted ? 1 : 0,
  }));
  const sleep = (ms: number) =>
    new Promise<void>((wake) => {
      const timer = setTimeout(wake, interrupt?.aborted ? 0 : ms);
      interrupt?.addEventListener('abort', () => (clearTimeout(timer), wake()));
    });
  const bash = new Bash({
    fetch: labFetch(askLab),
    customCommands: [...tools, carryOn],
    commands: COMMANDS,
    sleep,
  });

  return async function run(
    command: string,
    state: ShellState,
    signal?: AbortSignal,
  ): Promise<{ result: CommandResult; state: ShellState }> {
    let defined: string;
    try {
      defined = functionReader.transform(command).script;
    } catch (error) {
      const { message } = error as Error;
      const result = {
        output: '',
        errors: `bash: ${message}\n`,
        exitCode: 2,
        unfinished: UNFINISHED.test(message),
      };
      return { result, state };
    }
    await bash.fs.mkdir('/tmp', { recursive: true });
    await bash.writeFile(STATE_FILE, `${state.functions}\n${state.variables}\n(exit ${state.exitCode})\n`);
    interrupt = signal;
    const forced = new AbortController();
    signal?.addEventListener('abort', () => setTimeout(() => forced.abort(), GENTLE_STOP_MS));
    const { stdout, stderr, exitCode } = await bash.exec(SESSION, {
      env: { __command: command },
      signal: forced.signal,
    });
    const saved = await bash.readFile(STATE_FILE).catch(() => '');
    await bash.fs.rm(STATE_FILE, { force: true });
    const errors = stderr.replace(
      ENDLESS,
      'bash: stopped after 100,000 commands. Is there a loop that never ends?',
    );
    return {
      result: { output: shown(stdout), errors: shown(errors), exitCode },
      state: {
        functions: defined ? `${state.functions}\n${defined}` : state.functions,
        // A command that exits, or is stopped, leaves the file as it was written above.
        variables: saved.startsWith('declare') ? saved : state.variables,
        exitCode,
      },
    };
  };
}
