import type { ShellState } from './bash';
import { labReply, type RequestLab } from './lab-reply';
import type { CommandResult, FromShell, ToShell } from './messages';
import ShellWorker from './shell.worker?worker';

const MOST_ENTRIES = 200;
const GRACE_MS = 500;
const INTERRUPTED = 130;

export interface Entry {
  id: number;
  command: string;
  /** Missing while it runs. */
  result?: CommandResult;
}

const ended = (errors: string, exitCode: number) => ({ output: '', errors: `${errors}\n`, exitCode });

/** A learner's shell: what was typed, what it printed, and the worker that runs it. */
export class Shell {
  entries = $state.raw<readonly Entry[]>([]);
  history: string[] = [];
  busy = $state(false);

  readonly #request: RequestLab;
  #worker: Worker | undefined;
  #state: ShellState | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #running: { finish(result: CommandResult): void; stop: AbortController } | undefined;
  #count = 0;

  constructor(request: RequestLab) {
    this.#request = request;
  }

  /** Starts the worker ahead of the first command. */
  warm(): Worker {
    if (this.#worker) return this.#worker;
    const worker = new ShellWorker();
    worker.onerror = () => this.#kill(ended('The shell could not be loaded. Check the connection.', 1));
    worker.onmessage = ({ data, ports: [port] }: MessageEvent<FromShell>) => {
      if ('request' in data) {
        void labReply(this.#request, data.request, this.#running?.stop.signal)
          .catch(({ message }: Error) => message)
          .then((reply) => port.postMessage(reply));
      } else {
        this.#state = data.state;
        const stopped = this.#running?.stop.signal.aborted;
        this.#running?.finish(
          stopped ? { ...data.result, errors: '^C\n', exitCode: INTERRUPTED } : data.result,
        );
      }
    };
    return (this.#worker = worker);
  }

  /** Runs a command after those before it. An unfinished one leaves no entry. */
  run(command: string): Promise<CommandResult> {
    const result = this.#queue.then(() => this.#runNow(command));
    this.#queue = result;
    return result;
  }

  /** Ctrl+C. A command that does not listen is ended with its worker, and the shell's files go with it. */
  interrupt() {
    const running = this.#running;
    if (!running) return;
    running.stop.abort();
    this.#send({ interrupt: true });
    setTimeout(() => {
      if (this.#running === running)
        this.#kill(ended('^C\nThe shell was restarted, without its files.', INTERRUPTED));
    }, GRACE_MS);
  }

  clear() {
    this.entries = this.entries.filter(({ result }) => !result);
  }

  stop() {
    this.#kill(ended('^C', INTERRUPTED));
  }

  async #runNow(command: string): Promise<CommandResult> {
    const entry = { id: ++this.#count, command };
    this.entries = [...this.entries.slice(1 - MOST_ENTRIES), entry];
    this.busy = true;
    const result = this.#builtIn(command.trim()) ?? (await this.#ask(command));
    this.#running = undefined;
    this.busy = false;
    if (!result.unfinished && command !== this.history.at(-1)) this.history.push(command);
    this.entries = this.entries.flatMap((each) =>
      each !== entry ? [each] : result.unfinished ? [] : [{ ...entry, result }],
    );
    return result;
  }

  /** The commands that are about the terminal, which the worker cannot see. */
  #builtIn(command: string): CommandResult | undefined {
    if (command === 'clear') this.entries = [];
    else if (command !== 'history') return undefined;
    const lines = this.history.map((past, index) => `${String(index + 1).padStart(5)}  ${past}\n`);
    return { output: command === 'history' ? lines.join('') : '', errors: '', exitCode: 0 };
  }

  #ask(command: string): Promise<CommandResult> {
    return new Promise((finish) => {
      this.#running = { finish, stop: new AbortController() };
      this.#send({ run: command, state: this.#state });
    });
  }

  #send(message: ToShell) {
    this.warm().postMessage(message);
  }

  #kill(result: CommandResult) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#running?.stop.abort();
    this.#running?.finish(result);
  }
}
