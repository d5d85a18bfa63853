import * as z from 'zod/mini';
import { header } from '../../schema';
import { streamingSettings, type StepJson } from '../../streaming';

export const settingsSchema = z.strictObject({
  ...header('windows'),
  ...streamingSettings.shape,
  // Read step by step in `parse.ts`, and only when the list has changed.
  events: z.optional(z.unknown()),
});

export type SettingsJson = Omit<z.input<typeof settingsSchema>, 'events'>;
export type WindowsJson = SettingsJson & { events?: readonly StepJson[] };
