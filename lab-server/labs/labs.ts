import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Kysely } from 'kysely';
import { counted } from '../../src/core/words';
import { batched } from '../batched';
import { HttpError } from '../http/errors';
import { SERVER_LIMITS } from '../limits';
import { forMany } from '../log/copy';
import type { RunningLog } from '../log/running-log';
import type { Tables } from '../storage/storage';
import { transactions, type Storage } from '../storage/transact';
import { Contention } from './contention';
import { HostedLab, type LabRow } from './hosted-lab';

declare module '../storage/storage' {
  interface Tables {
    labs: LabRow;
    /** Labs that are deleted, but whose topics the log may still hold. */
    deletedLabs: { id: string };
  }
}

/** A visit is written down at most this often. */
const SEEN_STEP_MS = 3_600_000;

const newSecret = () => randomBytes(16).toString('hex');

/** Every lab of this server. `opened` fires for each page that connects, `closed` when one leaves. */
export class Labs extends EventEmitter<{ opened: [HostedLab]; closed: [HostedLab] }> {
  readonly #byId = new Map<string, HostedLab>();
  readonly #bySecret = new Map<string, HostedLab>();
  readonly #deleted = new Map<string, HostedLab>();
  readonly #contention = new Contention();

  readonly #transact;

  readonly #save = batched<LabRow>(async (jobs) => {
    const rows = jobs.map(({ input }) => input).filter(({ id }) => this.#byId.has(id));
    if (rows.length > 0) {
      await this.storage
        .insertInto('labs')
        .values(rows)
        .onConflict((conflict) =>
          conflict.column('id').doUpdateSet(({ ref }) => ({
            secret: ref('excluded.secret'),
            guest: ref('excluded.guest'),
            seenMs: ref('excluded.seenMs'),
          })),
        )
        .execute();
    }
    for (const job of jobs) job.resolve();
  });

  private constructor(
    private readonly storage: Kysely<Tables>,
    private readonly running: RunningLog,
    private readonly most: number,
  ) {
    super();
    this.#transact = transactions(storage);
    running.on('visited', (id) => this.visit(this.byId(id)?.row.secret ?? ''));
  }

  static async load(storage: Kysely<Tables>, log: RunningLog, most = SERVER_LIMITS.labs) {
    const labs = new Labs(storage, log, most);
    for (const row of await storage.selectFrom('labs').selectAll().execute()) labs.#add(row);
    for (const { id } of await storage.selectFrom('deletedLabs').select('id').execute())
      labs.#deleted.set(
        id,
        new HostedLab(log.log, { id, secret: '', guest: 0, seenMs: 0 }, labs.#contention),
      );
    return labs;
  }

  byId(id: string) {
    return this.#byId.get(id);
  }

  /** Finds a lab by its credential, which counts as a visit. */
  visit(secret: string) {
    const lab = this.#bySecret.get(secret);
    if (lab && Date.now() - lab.row.seenMs > SEEN_STEP_MS) {
      lab.row.seenMs = Date.now();
      // A full disk must not stop anyone from reading.
      this.#save(lab.row).catch(() => {});
    }
    return lab;
  }

  checkRoom() {
    if (this.#byId.size < this.most) return;
    const fix = 'Whoever runs it can raise --max-labs.';
    throw new HttpError(403, `This server has its ${counted(this.most, 'lab')} and makes no more. ${fix}`);
  }

  async create({ guest }: { guest: boolean }) {
    this.checkRoom();
    const [id, secret] = [randomBytes(6).toString('hex'), newSecret()];
    const lab = this.#add({ id, secret, guest: +guest, seenMs: Date.now() });
    await this.#save(lab.row).catch((error) => {
      this.#forget(lab);
      throw error;
    });
    return lab;
  }

  /** Makes a guest's lab one that is never cleared. */
  keep(lab: HostedLab) {
    lab.row.guest = 0;
    return this.#save(lab.row);
  }

  /** Undoes `keep`. */
  release(lab: HostedLab) {
    lab.row.guest = 1;
    return this.#save(lab.row);
  }

  /** Gives a lab a new address, which shuts out whoever had the old one. */
  move(lab: HostedLab) {
    this.#bySecret.delete(lab.row.secret);
    lab.row.secret = newSecret();
    this.#bySecret.set(lab.row.secret, lab);
    for (const page of lab.pages) page.dismiss();
    return this.#save(lab.row);
  }

  /**
   * Deletes labs in one transaction with their owners: `disown` deletes those, and gives the labs' ids.
   * Their topics go at once if the log is there, and otherwise when it is back.
   */
  async remove(disown: (db: Storage) => Promise<(string | null)[]>) {
    const removed = await this.#transact(async (db) => {
      const labs = (await disown(db)).flatMap((id) => this.#byId.get(id ?? '') ?? []);
      for (const { id } of labs) {
        await db.deleteFrom('labs').where('id', '=', id).execute();
        await db.replaceInto('deletedLabs').values({ id }).execute();
      }
      return labs;
    });
    for (const lab of removed) {
      this.#forget(lab);
      this.#deleted.set(lab.id, lab);
      for (const page of lab.pages) page.dismiss();
    }
    await this.clearDeleted(removed).catch(() => {});
  }

  /** Deletes the topics of labs that were deleted. */
  clearDeleted(labs = [...this.#deleted.values()]) {
    return this.running.unlessTroubled(() =>
      forMany(labs, async (lab) => {
        await lab.clear();
        await this.#transact((db) => db.deleteFrom('deletedLabs').where('id', '=', lab.id).execute());
        this.#deleted.delete(lab.id);
      }),
    );
  }

  async clearAbandoned() {
    for (const lab of this.#byId.values()) {
      const isIdleFor = (ms: number) =>
        lab.row.guest && lab.pages.size === 0 && Date.now() - lab.row.seenMs > ms;
      if (!isIdleFor(SERVER_LIMITS.emptyGuestLabIdleMs)) continue;
      const isEmpty = (await lab.topics()).size === 0;
      if (isIdleFor(isEmpty ? SERVER_LIMITS.emptyGuestLabIdleMs : SERVER_LIMITS.guestLabIdleMs)) {
        await this.remove(async () => [lab.id]);
      }
    }
  }

  #add(row: LabRow) {
    const lab = new HostedLab(this.running.log, row, this.#contention);
    this.#byId.set(row.id, lab);
    this.#bySecret.set(row.secret, lab);
    return lab;
  }

  #forget({ row }: HostedLab) {
    this.#byId.delete(row.id);
    this.#bySecret.delete(row.secret);
  }
}
