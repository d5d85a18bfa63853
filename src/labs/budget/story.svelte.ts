import { elapsedMs } from '../../core/budget/measures';
import type { Attempt, Request } from '../../core/budget/request';
import { startedIn, stepName, stepsOf, type Step } from '../../core/budget/steps';
import { whyOf } from '../../core/budget/why';
import { Playhead } from '../../ui/transport/playhead.svelte';
import type { LabView } from '../lab';
import type { Bench } from './fields';

const STEPS_A_SECOND = 0.8;
const LONGEST_PLAY_S = 20;

/** How far one request has been told, and whose "why?" is open. */
export class Story {
  /** A hop by its id, so that it stays picked through an edit. */
  picked = $state<string>();
  pointed = $state.raw<{ request: Request; attempt: Attempt }>();

  readonly playhead = new Playhead({
    // A locked transport must not show how many steps there are to come.
    length: () => Math.min(this.steps.length - 1, this.#lockedAt),
    rate: () => Math.max(STEPS_A_SECOND, this.steps.length / LONGEST_PLAY_S),
  });

  readonly #bench: () => Bench;
  readonly #view: () => LabView;

  constructor(bench: () => Bench, view: () => LabView) {
    this.#bench = bench;
    this.#view = view;
  }

  get #lockedAt() {
    const { locked, position } = this.#view();
    return locked && typeof position === 'number' ? position : Infinity;
  }

  readonly request = $derived.by(() => this.#bench().trace.request);
  readonly steps = $derived(stepsOf(this.request));
  readonly #told = $derived(this.steps.slice(0, this.playhead.position + 1));
  readonly step = $derived(this.#told.at(-1)!);
  readonly isOver = $derived(this.#told.length === this.steps.length);
  readonly outcomeTold = $derived(this.#told.some(({ kind }) => kind === 'outcome'));
  readonly started = $derived(startedIn(this.#told));

  /** The step that the card explains: the start of a hop that is pointed at or picked, or else the current one. */
  readonly explained = $derived.by((): { request: Request; step: Step } => {
    const { request, pointed } = this;
    const startOf = (attempt: Attempt): Step => ({ kind: 'start', atMs: attempt.startMs!, attempt });
    const ofBaseline = pointed?.request === this.#bench().trace.baseline?.request;
    if (pointed?.attempt.call && (ofBaseline || this.started.has(pointed.attempt))) {
      return { request: pointed.request, step: startOf(pointed.attempt) };
    }
    return {
      request,
      step:
        this.#told.find(({ kind, attempt }) => kind === 'start' && attempt.hop.id === this.picked) ??
        this.step,
    };
  });

  readonly why = $derived(whyOf(this.explained.request, this.explained.step));

  readonly nameOf = (position: number) => stepName(this.steps[Math.min(position, this.steps.length - 1)]);

  /** What may be drawn of the design itself, or of the baseline at the same instant. */
  sceneOf(request: Request) {
    const own = request === this.request;
    const untilMs = this.isOver ? Infinity : this.step.atMs;
    return {
      attempts: this.#view().locked
        ? request.attempts.filter(({ sentMs }) => sentMs <= untilMs)
        : request.attempts,
      started: own ? this.started : startedIn(stepsOf(request).filter(({ atMs }) => atMs <= untilMs)),
      outcomeTold: own ? this.outcomeTold : elapsedMs(request) <= untilMs,
      focus: this.explained.request === request ? this.explained.step.attempt : undefined,
    };
  }
}
