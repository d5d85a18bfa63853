import { Lab } from '../../src/protocol/lab';
import type { Log, NewRecord } from '../../src/protocol/log';
import type { LabMessage } from '../../src/protocol/messages';
import { Allowance, type Rate } from '../allowance';
import { SERVER_LIMITS } from '../limits';
import { prefixOfLab } from '../log/topic-names';
import type { Company } from './company';

export interface LabRow {
  /** No secret: it is part of the lab's topic names. */
  id: string;
  secret: string;
  /** 1 for a lab that is cleared once it is abandoned. */
  guest: number;
  seenMs: number;
}

/** A page that has the lab open. */
export interface OpenPage {
  post(message: LabMessage): void;
  /** Tells the page that its lab is no more. */
  dismiss(): void;
}

const weightOf = (records: readonly NewRecord[]) =>
  records.reduce(
    (total, { key, value, headers = {} }) =>
      total +
      Math.max(1, [key, value, ...Object.entries(headers)].join().length / SERVER_LIMITS.recordCharacters),
    0,
  );

/** A lab on this server. */
export class HostedLab extends Lab {
  readonly id: string;
  readonly pages = new Set<OpenPage>();
  openRequests = 0;
  /** A whole room writes through it, so it does not give way to other labs. */
  servesMany = false;
  readonly #allowances = new Map<Rate, Allowance>();

  constructor(
    log: Log,
    readonly row: LabRow,
    company: Company,
  ) {
    super(log, prefixOfLab(row.id), (direction, records) => {
      const givesWay = records.length > 0 && company.join(row.id) && !this.servesMany;
      const limits = givesWay ? SERVER_LIMITS.company : SERVER_LIMITS;
      return this.allowance(limits[direction]).take(weightOf(records));
    });
    this.id = row.id;
  }

  /** This lab's own allowance at a rate. Callers that pass the same object share it. */
  allowance(rate: Rate) {
    const allowance = this.#allowances.get(rate) ?? new Allowance(rate);
    this.#allowances.set(rate, allowance);
    return allowance;
  }

  /** Reaches `Connection.listen` on each page that has the lab open now. */
  push(channel: string, data: unknown) {
    for (const page of this.pages) page.post({ type: 'push', channel, data });
  }
}
