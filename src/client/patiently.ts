import { hasServer } from './link';

const PAUSE_MS = 1000;

const serverAnswers = () =>
  fetch('api/session').then(
    ({ ok }) => ok,
    () => false,
  );

async function serverIsBack() {
  do await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  while (!(await serverAnswers()));
}

/**
 * Whoever asked for a script that did not come has given up on it, so the page starts again when the server is back.
 * Every page keeps its work through a reload.
 */
export async function reloadAfterOutage() {
  if (!hasServer() || (await serverAnswers())) return;
  await serverIsBack();
  location.reload();
}

/**
 * Repeats a download for as long as the lab server is away, which the top bar says meanwhile.
 * It gives up on a file that still fails when the server answers, and at once on a static host.
 */
export async function patiently<Content>(download: () => Promise<Content>): Promise<Content> {
  for (let triesLeft = hasServer() ? 2 : 0; ; triesLeft--) {
    try {
      return await download();
    } catch (error) {
      if (!triesLeft) throw error;
    }
    await serverIsBack();
  }
}
