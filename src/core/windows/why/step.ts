import {
  ENGINES,
  Step,
  clockOf,
  flushesAtEnd,
  moveTo,
  movesOnlyWithEvents,
  watermarkAt,
  type Trace,
} from '../../streaming';
import { instant, spoken } from '../../time';
import type { Why } from '../../why';
import type { Cause } from './causes';
import { moveText, whyWatermark } from './watermark';

/** Explains a wait, a marker or the end of input. */
export function whyStep(trace: Trace, step: number): Why<Cause> {
  const { settings, events } = trace;
  const { title: engine } = ENGINES[settings.engine];
  const card = (subject: string, sentence: string, cause?: Cause): Why<Cause> => ({
    tone: 'watermark',
    title: `What did ${subject} do?`,
    sentence,
    cause,
  });
  const toMs = watermarkAt(trace, step + 1);
  if (events.what![step] === Step.end) {
    const end = (sentence: string, cause: Cause) => card('the end of input', sentence, cause);
    if (toMs === Infinity)
      return end('No more events can come, so every open window fires and closes.', moveTo(trace, toMs));
    if (movesOnlyWithEvents(settings))
      return end(`Nothing: ${engine} moves time only with events, so open windows stay open.`, {
        type: 'events-only',
      });
    if (!flushesAtEnd(settings))
      return end(
        `It closed nothing: in ${engine} the end of input is only a last watermark, and these windows do not follow it.`,
        { type: 'unflushed' },
      );
    return end(
      `It closed nothing: every partition had gone idle, and ${engine} sends no last watermark from an idle source.`,
      { type: 'asleep' },
    );
  }

  const move =
    toMs > watermarkAt(trace, step) && !movesOnlyWithEvents(settings) ? moveTo(trace, toMs) : undefined;
  const { sentence, cause } = move
    ? { sentence: `${moveText(trace, move)}.`, cause: move }
    : whyWatermark(trace, step + 1);
  if (events.what![step] === Step.wait) {
    const passedMs =
      settings.replay && step ? clockOf(trace)[step] - clockOf(trace)[step - 1] : events.timeMs[step];
    return card(
      'waiting',
      `${spoken(passedMs)} of processing time passed${move ? '' : ', and nothing closed'}. ${sentence}`,
      cause,
    );
  }
  const promise =
    settings.watermark.type === 'punctuated'
      ? `It promises nothing more before ${instant(events.timeMs[step])}`
      : 'Only a punctuated watermark reads markers';
  return card('the marker', `${promise}. ${sentence}`, cause);
}
