import { LIMITS as WINDOW_LIMITS } from '../streaming';

export const LIMITS = {
  fileBytes: 8e9,
  /** How many times its own size a gzip file may unpack to. */
  packing: 200,
  /** A workbook is read whole. Its cells are counted up to the furthest that is filled. */
  workbookBytes: 100e6,
  workbookXmlBytes: 500e6,
  workbookCells: 20e6,
  events: WINDOW_LIMITS.columnEvents,
  keys: WINDOW_LIMITS.keys,
  partitions: WINDOW_LIMITS.partitions,
  /** Characters in one record or line. */
  recordLength: 16e6,
  /** A trace is read whole. */
  traceLength: 100e6,
  nesting: 200,
  /** How many fields are offered, and how deep in a record they may lie. */
  fields: 2000,
  fieldDepth: 10,
  /** The records from which the fields are chosen. */
  sample: 1000,
  listedRows: 1000,
  /** The events that keep their labels, and that a lab is handed. */
  labEvents: 50_000,
};
