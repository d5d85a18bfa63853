import type { Kysely } from 'kysely';
import type { ServerOptions } from '../context';
import type { Tables } from '../storage/storage';
import { EmbeddedLog } from './embedded';
import { RunningLog } from './running-log';

class RunningEmbedded extends RunningLog {
  readonly kind = 'embedded';

  constructor(readonly log: EmbeddedLog) {
    super();
  }

  async start() {
    this.report(undefined);
  }

  async stop() {
    this.log.close();
  }
}

export async function openLog(options: ServerOptions, _storage: Kysely<Tables>): Promise<RunningLog> {
  return new RunningEmbedded(new EmbeddedLog(options.dataDir));
}
