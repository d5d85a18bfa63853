import { createActor } from 'xstate';
import { FINISHED, lessonMachine, placeOf, type LessonEvent, type Start } from '../../lesson/machine';
import type { Lesson, Mark, Submission } from '../../lesson/model';
import { judge, questionOf } from '../../lesson/question';
import { LabHost } from './lab-host.svelte';

/** Runs a lesson's machine and keeps its lab in step. It saves nothing, so a presenter can use it too. */
export class Player {
  readonly lesson: Lesson;
  /** The steps on the main path. */
  readonly path;
  readonly free: boolean;
  readonly host = new LabHost();
  /** Told of each answer that could be read. */
  onanswer: ((mark: Mark) => void) | undefined;

  readonly #actor;
  #snapshot;

  constructor(lesson: Lesson, start: Start = {}) {
    this.lesson = lesson;
    this.path = lesson.steps.filter(({ detour }) => !detour);
    this.free = start.free ?? false;
    this.#actor = createActor(lessonMachine(lesson.steps, start)).start();
    this.#snapshot = $state.raw(this.#actor.getSnapshot());
    void this.#arrive();
  }

  get stepId() {
    return placeOf(this.#snapshot.value)[0];
  }

  get phase() {
    return placeOf(this.#snapshot.value)[1];
  }

  /** Undefined once the lesson is finished. */
  get step() {
    return this.lesson.steps.find(({ id }) => id === this.stepId);
  }

  get finished() {
    return this.stepId === FINISHED;
  }

  get context() {
    return this.#snapshot.context;
  }

  /** The place on the main path, from 0. On a detour it is that of the question it came from. */
  get index() {
    const id = this.step?.detour ? this.context.origin : this.stepId;
    return this.finished ? this.path.length : this.path.findIndex((step) => step.id === id);
  }

  can(type: 'next' | 'back' | 'detour') {
    return this.#snapshot.can({ type });
  }

  send(event: LessonEvent) {
    const before = this.stepId;
    this.#actor.send(event);
    this.#snapshot = this.#actor.getSnapshot();
    if (this.stepId !== before || event.type === 'go') void this.#arrive();
  }

  async submit(given: Submission) {
    const { step, host } = this;
    if (!step?.task) return;
    // A goal may name the reviewer's findings, and would count as unmet without them.
    if (questionOf(given).inLab && !(await host.review(step.scene!.scenario.kind))) return;
    if (step === this.step) this.answer(judge(step.task, given, host.setting));
  }

  answer(mark: Mark) {
    const task = this.step?.task;
    if (!task || this.phase === 'done') return;
    this.send({ type: 'answer', mark });
    if (mark.unreadable) return;
    this.onanswer?.(mark);
    this.host.respond(task.reveal, mark.replay);
  }

  /** Puts the author's solution of a goal into the lab. */
  showSolution() {
    const key = this.step?.task?.key;
    const { set, delivery } = (key && questionOf(key).inLab?.solution(key)) ?? {};
    this.host.act({ set, view: {} }, true);
    if (delivery) void this.host.send(delivery);
  }

  async #arrive() {
    const { step } = this;
    const asking = this.phase !== 'done';
    await this.host.show(step?.scene, asking && step?.task?.ask.predict);
    const reveal = step?.task?.reveal;
    if (step === this.step && reveal && !asking)
      this.host.act({ ...reveal, view: { ...reveal.view, position: 'end', play: false } }, true);
  }
}
