import type { ShellState } from './bash';

/** What the learner's own lab is called in the terminal. */
export const LAB_ADDRESS = 'http://kafka-ui:8080';

export interface CommandResult {
  output: string;
  errors: string;
  exitCode: number;
  /** Nothing was run: the text stops inside a loop, a quote or the like. */
  unfinished?: boolean;
}

export interface LabRequest {
  path: string;
  method: string;
  headers: [string, string][];
  body?: string | Uint8Array<ArrayBuffer>;
}

export interface LabReply {
  status: number;
  statusText: string;
  headers: Record<string, string>;
  body: Uint8Array;
}

export type ToShell = { run: string; state?: ShellState } | { interrupt: true };

/** A request comes with a port, which takes its reply or the message of its failure. */
export type FromShell = { request: LabRequest } | { result: CommandResult; state: ShellState };
