import type { Mark, Response } from './model';

export const failed = (message: string): Mark => ({ correct: false, score: 0, feedback: [message] });

export const unreadable = (message = 'That is not an answer to this question.'): Mark => ({
  ...failed(message),
  unreadable: true,
});

/** The author's reply to a mistake, without the fields that recognise the mistake. */
export const replyTo = ({ feedback, belief, replay, detour }: Response) => ({
  feedback,
  belief,
  replay,
  detour,
});
