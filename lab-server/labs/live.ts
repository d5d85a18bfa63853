import type { WebSocket } from '@fastify/websocket';
import type { FastifyInstance } from 'fastify';
import { parseWith } from '../../src/core/schema';
import { labPath, NO_SUCH_LAB, TOO_MANY_PAGES } from '../../src/protocol/lab-address';
import { SOCKET_LIMITS } from '../../src/protocol/limits';
import { pageMessage, type LabMessage } from '../../src/protocol/messages';
import { Session } from '../../src/protocol/session';
import type { Context } from '../context';
import { keepAlive } from '../http/heartbeat';
import { SERVER_LIMITS } from '../limits';
import type { HostedLab } from './hosted-lab';

const LOOPBACK = /^(127\.[\d.]+|localhost|\[::1\])(:|$)/;
const POLICY_VIOLATION = 1008;
/** Pushes do not wait for a page, so one that has stopped reading is cut off here. */
const MOST_UNSENT_BYTES = 32 * 2 ** 20;

/** A close frame has room for 123 bytes. */
const asReason = (text: string) => text.replace(/[^ -~]/g, ' ').slice(0, 123);

function serveSocket(socket: WebSocket, lab: HostedLab, { labs, log }: Context, isLocal: boolean) {
  const isReachable = () => log.brokers.some((broker) => isLocal || !LOOPBACK.test(broker));
  const post = (message: LabMessage) =>
    new Promise<void>((resolve) => {
      if (socket.bufferedAmount > MOST_UNSENT_BYTES) socket.terminate();
      socket.send(JSON.stringify(message), () => resolve());
    });
  const postStatus = () =>
    post({
      type: 'status',
      log: log.hasBeenReady ? log.kind : undefined,
      trouble: log.trouble,
      away: Boolean(log.outage),
      ...(isReachable() && { kafka: { brokers: log.brokers.join(), topicPrefix: lab.topicPrefix } }),
    });
  const session = new Session(lab, post);
  const end = (code: number, reason: string) => {
    session.close();
    socket.close(code, asReason(reason));
  };
  const page = { post, dismiss: () => end(NO_SUCH_LAB, 'This lab has been deleted.') };

  let queue = log.ready;
  let waiting = 0;
  socket.on('message', (data) => {
    if (++waiting > SOCKET_LIMITS.waitingMessages)
      return end(POLICY_VIOLATION, 'Too many messages are waiting.');
    queue = queue
      .then(() => lab.bucket(SERVER_LIMITS.messages).take(1))
      .then(() => session.receive(parseWith(pageMessage, JSON.parse(String(data)))))
      .catch((error: Error) => end(POLICY_VIOLATION, error.message))
      .finally(() => waiting--);
  });

  keepAlive(socket, SOCKET_LIMITS.heartbeatMs, () => {
    labs.visit(lab.row.secret);
    void postStatus();
  });

  socket.on('close', () => {
    session.close();
    log.off('change', postStatus);
    lab.pages.delete(page);
    labs.emit('closed', lab);
  });
  log.on('change', postStatus);
  lab.pages.add(page);
  void postStatus();
  labs.emit('opened', lab);
}

export function serveLiveSockets(app: FastifyInstance, context: Context) {
  const url = `/${labPath(':secret')}/live`;
  app.get<{ Params: { secret: string } }>(url, { websocket: true }, (socket, request) => {
    const lab = context.labs.visit(request.params.secret);
    if (!lab) return socket.close(NO_SUCH_LAB, 'There is no lab at this address.');
    if (lab.pages.size >= SERVER_LIMITS.sockets || !lab.bucket(SERVER_LIMITS.connections).tryTake()) {
      return socket.close(TOO_MANY_PAGES, 'This lab is open in too many pages.');
    }
    serveSocket(socket, lab, context, LOOPBACK.test(request.host));
  });
}
