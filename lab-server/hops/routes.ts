import { HOPS_PATH, REAL_RUN_LIMITS } from '../../src/protocol/hops';
import type { Feature } from '../context';
import { Hosting } from './hosting';

const hopRoutes: Feature = (app, { labRoute }) => {
  const hosting = new Hosting();
  const { rate } = REAL_RUN_LIMITS;
  app.addHook('onClose', () => hosting.close());

  labRoute({
    method: 'PUT',
    url: HOPS_PATH,
    rate,
    handler: (lab, { body }) => ({ hops: hosting.host(lab, body) }),
  });

  labRoute({
    method: 'POST',
    url: HOPS_PATH,
    rate,
    handler(lab, { body }) {
      hosting.host(lab, body);
      return hosting.run(lab);
    },
  });

  labRoute({
    method: 'GET',
    url: `${HOPS_PATH}/:name`,
    rate,
    handler: (lab, request, reply) =>
      hosting.answer(lab, (request.params as { name: string }).name, () => {
        reply.hijack();
        for (const [name, value] of Object.entries(reply.getHeaders())) reply.raw.setHeader(name, value!);
        return [request.raw, reply.raw];
      }),
  });
};

export default hopRoutes;
