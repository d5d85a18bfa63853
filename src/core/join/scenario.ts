import * as z from 'zod/mini';
import { duration, header, signedDuration } from '../schema';
import { commonShapes, eventFields, partitionCount, stepSchemas, type Events } from '../streaming';

export const SIDES = ['left', 'right'] as const;

const producer = z.prefault(
  z.strictObject({
    partitions: partitionCount,
    partitioner: z.prefault(z.enum(['murmur2', 'crc32']), 'murmur2'),
  }),
  {},
);
const delay = z.prefault(duration(), '0s');
const name = z.string().check(z.minLength(1), z.maxLength(40));
const { id, label, key, time, arrival, value } = eventFields;

export const eventSchema = z.strictObject({ id, label, key, time, side: z.enum(SIDES), arrival, value });
export const endSchema = stepSchemas[3];

export const settingsSchema = z.strictObject({
  ...header('join'),
  engine: z.prefault(z.enum(['textbook', 'flink']), 'textbook'),
  join: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('interval'), lower: signedDuration(), upper: signedDuration() }),
    z.strictObject({ type: z.literal('window'), window: z.discriminatedUnion('type', commonShapes) }),
  ]),
  names: z.optional(z.strictObject({ left: name, right: name })),
  maxDelay: z.prefault(z.strictObject({ left: delay, right: delay }), {}),
  allowedLateness: delay,
  partitioning: z.optional(z.strictObject({ left: producer, right: producer })),
  events: z.optional(z.unknown()),
});

export type JoinEventJson = z.input<typeof eventSchema>;
export type JoinJson = Omit<z.input<typeof settingsSchema>, 'events'> & {
  events?: readonly (JoinEventJson | z.input<typeof endSchema>)[];
};
export type JoinSettings = Omit<z.output<typeof settingsSchema>, 'events'>;
export type Producer = z.output<typeof producer>;

/** What a side is called in sentences: `payments`, or else `right`. */
export const sideName = ({ names }: JoinSettings, side: number) => names?.[SIDES[side]] ?? SIDES[side];

export interface JoinScenario {
  settings: JoinSettings;
  /** The `partition` column holds each event's side: 0 for left, 1 for right. */
  events: Events;
}
