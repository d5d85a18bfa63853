import * as z from 'zod/mini';

/** docs/presenting.md states these. */
export const ROOM_LIMITS = {
  sales: 100_000,
  /** The sales that an offline till keeps. */
  held: 20,
  /** The sales of its own that a phone is told of. */
  receipts: 200,
  saleEveryMs: 1000,
  skewMs: 30_000,
  simulated: 600,
  settingMs: 3_600_000,
};

/** The room's clock starts late enough that a slow one never reads below 0. */
export const START_MS = ROOM_LIMITS.skewMs;

export const ITEMS = ['bread', 'milk', 'eggs', 'rice', 'pasta', 'tea', 'apples', 'soup'] as const;

const span = (leastMs: number) => z.int().check(z.gte(leastMs), z.lte(ROOM_LIMITS.settingMs));

export const roomSettings = z.object({
  sizeMs: span(1000),
  maxDelayMs: span(0),
  latenessMs: span(0),
  /** One fast clock drags the watermark for everyone, so tills may have one only when the instructor says so. */
  fastClocks: z.boolean(),
  paused: z.boolean(),
  simulated: z.int().check(z.gte(0), z.lte(ROOM_LIMITS.simulated)),
});
export type RoomSettings = z.infer<typeof roomSettings>;

export const USUAL_SETTINGS: RoomSettings = {
  sizeMs: 10_000,
  maxDelayMs: 0,
  latenessMs: 0,
  fastClocks: false,
  paused: false,
  simulated: 0,
};

export const sale = z.object({
  /** Made by the till and the same in each repeat, so that a sale counts once. */
  id: z.string().check(z.regex(/^\w{1,32}$/)),
  timeMs: z.int(),
  item: z.enum(ITEMS),
});
export type Sale = z.infer<typeof sale>;

export const switches = z.object({
  offline: z.boolean(),
  skewMs: z.int().check(z.gte(-ROOM_LIMITS.skewMs), z.lte(ROOM_LIMITS.skewMs)),
});
export type Switches = z.infer<typeof switches>;

/** A sale as it was read back from the topic. */
export interface Receipt {
  id: string;
  timeMs: number;
  item: string;
  /** The newest event time that had arrived before it. A phone needs nothing else from other tills to judge the sale. */
  newestMs?: number;
}

export type Arrival = [timeMs: number, item: string, till: string];

/** Items to append to a list. With `afresh`, they replace it. */
export interface ListUpdate<Item> {
  afresh?: boolean;
  added: Item[];
}

export interface RoomState extends RoomSettings {
  /** Goes up when the room is cleared. Sales rung up in an earlier round are void. */
  round: number;
  /** Whether the room's clock runs and sales are taken. */
  running: boolean;
  full: boolean;
}

export interface TillInfo extends Switches {
  /** Its records' key: `till-7`, or `sim-7` for a simulated one. */
  till: string;
}

export const tillName = (till: string) => till.replace(/^till-/, 'Till ').replace(/^sim-/, 'Simulated till ');

/** A till stamps its sales in hundredths of a second. */
export const stamp = (clockMs: number) => Math.round(clockMs / 10) * 10;
