import type { WebSocket } from '@fastify/websocket';

const DEAD_AFTER_MS = 30_000;

/**
 * Pings a socket, and ends it once it has stopped answering. `beat` runs with each ping.
 * A page's scripts cannot see pings, so the page must also be sent a message this often.
 */
export function keepAlive(socket: WebSocket, everyMs: number, beat: () => void) {
  let silentMs = 0;
  const timer = setInterval(() => {
    if ((silentMs += everyMs) >= DEAD_AFTER_MS) return socket.terminate();
    socket.ping();
    beat();
  }, everyMs);
  socket.on('pong', () => (silentMs = 0));
  socket.on('close', () => clearInterval(timer));
}
