import { beforeEach, describe, expect, it } from 'vitest';
import { Playhead } from './playhead.svelte';

describe('a playhead over five steps, at one a second', () => {
  let length, playhead;
  beforeEach(() => {
    length = 5;
    playhead = new Playhead({ length: () => length, rate: () => 1 });
  });

  it('stays at the end as the run grows, unless it was moved back', () => {
    length = 6;
    expect(playhead.position).toBe(6);
    playhead.step(-1);
    length = 7;
    expect(playhead.position).toBe(5);
  });

  it('plays at its speed and stops at the end', () => {
    playhead.cue({ position: 0, play: true });
    playhead.speed = 2;
    playhead.advance(1250);
    expect(playhead.position).toBe(2);
    playhead.advance(9000);
    playhead.advance(16);
    expect([playhead.position, playhead.playing]).toEqual([5, false]);
  });

  it('cannot pass a locked position', () => {
    playhead.cue({ position: 2, locked: true });
    playhead.seek(5);
    expect(playhead.position).toBe(2);
  });

  it('rests, then starts again, when it loops', () => {
    playhead.cue({ position: 5, play: 'loop' });
    playhead.advance(2000);
    expect(playhead.position).toBe(5);
    playhead.advance(1000);
    expect([playhead.position, playhead.playing]).toEqual([0, true]);
  });
});
