// Loaded with `node --import`, it makes every HTTP server in the process slow at random, which brings out races.
import { Server } from 'node:http';

const MOST_MS = { request: 400, socketMessage: 100 };

const sometimesLater = (mostMs, work) => void setTimeout(work, Math.max(0, 2 * Math.random() - 1) * mostMs);

const { emit } = Server.prototype;
Server.prototype.emit = function (name, ...args) {
  if (name === 'request') {
    sometimesLater(MOST_MS.request, () => emit.call(this, name, ...args));
    return true;
  }
  if (name === 'upgrade') {
    // A stream makes these calls one at a time, so the messages keep their order.
    const [, socket] = args;
    for (const method of ['_write', '_writev']) {
      const write = socket[method].bind(socket);
      socket[method] = (...data) => sometimesLater(MOST_MS.socketMessage, () => write(...data));
    }
    // What was written before a socket is cut still arrives, as it would have without the delay.
    const destroy = socket.destroy.bind(socket);
    socket.destroy = (error) => {
      if (error || !socket.writableLength) return destroy(error);
      setTimeout(() => socket.destroy(), 5);
      return socket;
    };
  }
  return emit.call(this, name, ...args);
};
