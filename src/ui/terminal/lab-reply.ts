import type { LabReply, LabRequest } from './messages';

/** Calls a route of the learner's own lab. */
export type RequestLab = (path: string, init?: RequestInit) => Promise<Response>;

export async function labReply(
  request: RequestLab,
  { path, ...init }: LabRequest,
  signal?: AbortSignal,
): Promise<LabReply> {
  const response = await request(path, { ...init, credentials: 'omit', signal });
  const { status, statusText, headers } = response;
  const body = new Uint8Array(await response.arrayBuffer());
  return { status, statusText, headers: Object.fromEntries(headers), body };
}
