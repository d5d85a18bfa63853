import { clamp } from '../plot/scale';

export interface Course {
  /** The last position; the first is 0. */
  length: () => number;
  /** Positions a second at normal speed. */
  rate: () => number;
  /** How far one press of back or step goes. The default is 1. */
  stride?: () => number;
}

/** Where a lesson puts the playhead. */
export interface Cue {
  position?: number | 'end';
  play?: boolean | 'loop';
  locked?: boolean;
}

const LOOP_REST_MS = 3000;

/** A whole-numbered position in a run. The transport moves it; a plot draws it. */
export class Playhead {
  playing = $state(false);
  speed = $state(1);
  /** Called when it is moved or started by hand, and not by a cue. */
  onmove?: () => void;

  /** Resting at the end means staying there as the run grows. */
  #at = $state<number | 'end'>('end');
  #lockedAt = $state(Infinity);
  #loops = false;
  #owed = 0;
  #restedMs = 0;
  readonly #course: Course;

  constructor(course: Course) {
    this.#course = course;
  }

  get length() {
    return this.#course.length();
  }

  /** The furthest that the playhead may go. */
  get limit() {
    return Math.min(this.length, this.#lockedAt);
  }

  get position() {
    return this.#at === 'end' ? this.limit : Math.min(this.#at, this.limit);
  }

  cue({ position = 'end', play = false, locked = false }: Cue) {
    this.#at = position === 'end' && play ? 0 : position;
    this.#lockedAt = locked && position !== 'end' ? position : Infinity;
    this.#loops = play === 'loop';
    this.#owed = 0;
    this.playing = Boolean(play);
  }

  seek(position: number) {
    this.playing = false;
    this.#moveTo(position);
    this.onmove?.();
  }

  step(direction: 1 | -1) {
    this.seek(this.position + direction * (this.#course.stride?.() ?? 1));
  }

  toggle() {
    if (!this.playing && this.position >= this.limit) this.#at = 0;
    this.playing = !this.playing;
    // Pressing play shows its first step at once.
    this.#owed = 1;
    if (this.playing) this.onmove?.();
  }

  advance(elapsedMs: number) {
    if (this.position < this.limit) {
      this.#owed += (elapsedMs / 1000) * this.#course.rate() * this.speed;
      const steps = Math.floor(this.#owed);
      this.#owed -= steps;
      if (steps > 0) this.#moveTo(this.position + steps);
    } else if (!this.#loops) this.playing = false;
    else if ((this.#restedMs += elapsedMs) >= LOOP_REST_MS) {
      this.#restedMs = 0;
      this.#at = 0;
    }
  }

  #moveTo(position: number) {
    this.#at = position >= this.length ? 'end' : clamp(Math.round(position), 0, this.limit);
  }
}
