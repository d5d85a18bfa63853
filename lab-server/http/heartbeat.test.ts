import { once } from 'node:events';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { keepAlive } from './heartbeat';

it('keeps a socket that answers pings, and ends one that has been silent for 30 s', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => void vi.useRealTimers());
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const page = new WebSocket(`ws://127.0.0.1:${server.address().port}`, { autoPong: false });
  const [[socket]] = await Promise.all([once(server, 'connection'), once(page, 'open')]);
  const beat = vi.fn();
  keepAlive(socket, 15_000, beat);

  for (let pings = 0; pings < 3; pings++) {
    vi.advanceTimersByTime(15_000);
    await once(page, 'ping');
    page.pong();
    await once(socket, 'pong');
  }
  vi.advanceTimersByTime(29_999);
  expect(socket.readyState).toBe(WebSocket.OPEN);
  vi.advanceTimersByTime(1);
  await once(socket, 'close');
  expect([beat.mock.calls.length, vi.getTimerCount()]).toEqual([4, 0]);
});
