import { answer, type LabRequest } from '../../src/protocol/kafka-ui/routes';
import { labPath } from '../../src/protocol/lab-address';
import { LogError } from '../../src/protocol/log-error';
import { signedInInstructor } from '../auth/instructors';
import type { Feature } from '../context';
import { HttpError } from '../http/errors';
import { isOnNetwork } from '../http/network';
import { SERVER_LIMITS } from '../limits';
import type { HostedLab } from './hosted-lab';
import { serveLiveSockets } from './live';

const SWEEP_MS = 600_000;

const labRoutes: Feature = async (app, context) => {
  const { labs, log, labRoute, siteUrl, options } = context;

  app.get('/api/health', (_, reply) =>
    log.trouble ? reply.code(503).send({ message: log.trouble }) : reply.send({ log: log.kind }),
  );

  async function ask(lab: HostedLab, request: LabRequest) {
    const isWrite = request.method !== 'GET';
    await log.usable().catch(({ fault, message }: LogError) => {
      throw new LogError(
        isWrite ? fault : 'unavailable',
        isWrite ? `${message} Nothing was changed.` : message,
      );
    });
    const asking = () => answer(lab, request, log.brokers.length || 1);
    // A write that has reached a stalled Kafka may still succeed, so only reads give up early.
    const reply = await (isWrite ? asking() : log.unlessTroubled(asking));
    if (reply.status !== 503) return reply;
    await log.check();
    if (!log.trouble) return reply;
    throw new LogError(
      'unavailable',
      `${log.trouble}${isWrite ? ' That may or may not have been stored.' : ''}`,
    );
  }

  await app.register(async (scope) => {
    // curl labels a body as a form unless it is told otherwise, so the label is not heeded here.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'string' }, (_, body, done) => done(null, body));

    const rateLimit = { max: SERVER_LIMITS.newLabsPerMinute, timeWindow: '1 minute' };
    scope.post('/api/labs', { config: { rateLimit } }, async (request) => {
      if (isOnNetwork(options) && !options.open && !(await signedInInstructor(context, request))) {
        throw new HttpError(403, 'On this server a lab needs a class code. Join a class at /class.');
      }
      const lab = await labs.create({ guest: true });
      return { url: `${siteUrl(request)}/${labPath(lab.row.secret)}` };
    });

    labRoute(
      {
        method: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
        url: '/*',
        async handler(lab, request, reply) {
          const url = request.url.replace(/^(\/[^/]*){3}/, '');
          const sent = {
            method: request.method,
            url,
            body: request.body as string | undefined,
            idempotencyKey: request.headers['idempotency-key']?.toString(),
          };
          const { status, headers, body } = await ask(lab, sent);
          return reply
            .code(status)
            .headers(headers)
            .send(body || undefined);
        },
      },
      scope,
    );
  });

  serveLiveSockets(app, context);

  async function sweep() {
    try {
      if (log.trouble) return;
      await labs.clearDeleted();
      await labs.clearAbandoned();
    } catch (error) {
      options.say(`Old labs could not be cleared yet: ${(error as Error).message}`);
    }
  }
  const sweeping = setInterval(sweep, SWEEP_MS);
  log.on('change', sweep);
  app.addHook('onClose', async () => clearInterval(sweeping));
};

export default labRoutes;
