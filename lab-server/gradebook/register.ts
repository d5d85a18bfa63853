import { group } from 'd3-array';
import type { Paper } from '../assignments/coursework';
import { inTurn } from '../assignments/turns';
import { giveWay } from '../giving-way';
import type { Storage } from '../storage/transact';
import { marksOn, type Marks } from './marks';

declare module '../storage/storage' {
  interface Tables {
    /** Filled by triggers: whenever a student's attempts or reviews change, their row gets the highest serial. */
    changedWork: { serial: number; studentId: string; assignmentId: string };
  }
}

const KEPT_MS = 600_000;

/** An assignment with each student's marks on it. */
export interface Column extends Paper {
  marks: ReadonlyMap<string, Marks>;
}

interface Book {
  /** The last change that has been taken in. */
  serial: number;
  /** By assignment. `paper` is the JSON of the assignment that the marks were worked out for. */
  pages: Map<string, { paper: string; marks: Map<string, Marks> }>;
  expiry: NodeJS.Timeout;
}

/** Keeps the marks of the classes that are being looked at, and works out again only those that have changed. */
export class Register {
  readonly #books = new Map<string, Book>();

  constructor(private readonly db: Storage) {}

  columnsOf(classId: string, papers: Paper[], studentIds: string[]): Promise<Column[]> {
    return inTurn(classId, async () => {
      const book = await this.#open(classId);
      const extensions = await this.#extensionsIn(classId);
      const columns = [];
      for (const paper of papers) {
        await giveWay();
        const json = JSON.stringify(paper);
        if (book.pages.get(paper.id)?.paper !== json)
          book.pages.set(paper.id, { paper: json, marks: new Map() });
        const { marks } = book.pages.get(paper.id)!;
        const extended = new Map(extensions.get(paper.id)?.map(({ studentId, dueMs }) => [studentId, dueMs]));
        const stale = studentIds.filter(
          (id) => !marks.has(id) || marks.get(id)!.extensionMs !== extended.get(id),
        );
        for await (const [id, fresh] of marksOn(this.db, paper, stale, extended)) marks.set(id, fresh);
        // A copy, as the next caller takes marks out of the page while this one still reads.
        columns.push({ ...paper, marks: new Map(marks) });
      }
      return columns;
    });
  }

  /** The class's book, without the marks whose work has changed since it was last opened. */
  async #open(classId: string) {
    const { db } = this;
    const last = db.selectFrom('changedWork').select(db.fn.max<number | null>('serial').as('serial'));
    const serial = (await last.executeTakeFirstOrThrow()).serial ?? 0;
    const book: Book = this.#books.get(classId) ?? {
      serial,
      pages: new Map(),
      expiry: setTimeout(() => this.#books.delete(classId), KEPT_MS).unref(),
    };
    this.#books.set(classId, book);
    book.expiry.refresh();
    const changed = await db
      .selectFrom('changedWork')
      .selectAll()
      .where('serial', '>', book.serial)
      .execute();
    for (const { assignmentId, studentId } of changed) book.pages.get(assignmentId)?.marks.delete(studentId);
    book.serial = serial;
    return book;
  }

  async #extensionsIn(classId: string) {
    const extensions = await this.db
      .selectFrom('extensions')
      .innerJoin('assignments', 'assignments.id', 'assignmentId')
      .where('classId', '=', classId)
      .selectAll('extensions')
      .execute();
    return group(extensions, ({ assignmentId }) => assignmentId);
  }
}
