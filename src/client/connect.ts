import type { Connection } from './connection';
import { LabConnection } from './lab-connection.svelte';

let connection: Connection | undefined;

/** The learner's lab, opened on the first call. */
export function connect(): Connection {
  return (connection ??= new LabConnection());
}
