import { answer } from '../../src/protocol/kafka-ui/routes';
import { labPath } from '../../src/protocol/lab-address';
import { signedInInstructor } from '../accounts/instructors';
import type { Feature } from '../context';
import { HttpError } from '../http/errors';
import { isOnNetwork } from '../http/network';
import { SERVER_LIMITS } from '../limits';
import { serveLiveSockets } from './live';

const SWEEP_MS = 3_600_000;

const labRoutes: Feature = async (app, context) => {
  const { labs, log, labRoute, siteUrl, options } = context;

  app.get('/api/health', (_, reply) =>
    log.trouble ? reply.code(503).send({ message: log.trouble }) : reply.send({ log: log.kind }),
  );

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
          await log.ready;
          const sent = { method: request.method, url, body: request.body as string | undefined };
          const { status, headers, body } = await answer(lab, sent, log.brokers.length || 1);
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

  const sweep = () =>
    log.ready
      .then(() => labs.clearAbandoned())
      .catch((error: Error) => options.say(`Abandoned labs could not be cleared: ${error.message}`));
  const sweeping = setInterval(sweep, SWEEP_MS);
  void sweep();
  app.addHook('onClose', async () => clearInterval(sweeping));
};

export default labRoutes;
