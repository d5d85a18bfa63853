import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Kysely } from 'kysely';
import type { DeclareLabRoute } from './labs/lab-route';
import type { Labs } from './labs/labs';
import type { RunningLog } from './log/running-log';
import type { Tables } from './storage/storage';
import type { Transact } from './storage/transact';

export interface ServerOptions {
  port: number;
  host: string;
  dataDir: string;
  log?: 'kafka' | 'embedded';
  /** The folder given as `--lessons`. */
  lessonsDir?: string;
  /** The installed package, which holds `dist/site` and `lessons`. */
  packageDir: string;
  /** Where a proxy serves this server, with no trailing slash. */
  publicUrl?: string;
  /** Gives guests a lab even when the server is open to the network. */
  open?: boolean;
  maxLabs?: number;
  /** How many partitions the server's own broker holds. */
  brokerPartitions?: number;
  /** Tells the person who started the server. */
  say(line: string): void;
}

export interface Context {
  options: ServerOptions;
  storage: Kysely<Tables>;
  /** Changes storage atomically, and resolves once the change is on disk. */
  transact: Transact;
  labs: Labs;
  log: RunningLog;
  /** Declares a route under every lab's secret address, limited per lab. */
  labRoute: DeclareLabRoute;
  /** The site's address as this request's sender knows it, with no trailing slash. */
  siteUrl(request: FastifyRequest): string;
}

/** The default export of each `lab-server/FEATURE/routes.ts`. It is handed the root app, so its hooks see every route. */
export type Feature = (app: FastifyInstance, context: Context) => Promise<void> | void;
