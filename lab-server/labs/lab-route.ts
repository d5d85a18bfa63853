import type { FastifyInstance, FastifyReply, FastifyRequest, HTTPMethods } from 'fastify';
import { labPath } from '../../src/protocol/lab-address';
import type { Rate } from '../token-bucket';
import type { HostedLab } from './hosted-lab';
import type { Labs } from './labs';
import { SERVER_LIMITS } from '../limits';
import { HttpError } from '../http/errors';

export interface LabRoute {
  method: HTTPMethods | HTTPMethods[];
  /** Under the lab's address, as `Connection.request` takes it. */
  url: string;
  /** Without one, the route shares the lab's general bucket of requests. */
  rate?: Rate;
  bodyLimit?: number;
  handler(lab: HostedLab, request: FastifyRequest, reply: FastifyReply): unknown;
}

export type DeclareLabRoute = (route: LabRoute, scope?: FastifyInstance) => void;

export function labRoutes(app: FastifyInstance, labs: Labs): DeclareLabRoute {
  function labOf({ params }: FastifyRequest) {
    const lab = labs.visit((params as { secret: string }).secret);
    if (lab) return lab;
    throw new HttpError(404, 'There is no lab at this address. Copy it again from the page.');
  }

  return ({ url, rate = SERVER_LIMITS.requests, handler, ...route }, scope = app) =>
    scope.route({
      ...route,
      url: `/${labPath(':secret')}${url}`,
      exposeHeadRoute: false,
      config: { rateLimit: false },
      async onRequest(request, reply) {
        const lab = labOf(request);
        if (lab.openRequests >= SERVER_LIMITS.openRequests) {
          throw new HttpError(429, `A lab may have ${SERVER_LIMITS.openRequests} requests open at once.`);
        }
        if (!lab.bucket(rate).tryTake()) {
          reply.header('retry-after', Math.ceil(1 / rate.perSecond));
          throw new HttpError(
            429,
            `A lab may do this ${Math.round(rate.perSecond * 60)} times a minute. Slow down.`,
          );
        }
        lab.openRequests++;
        reply.raw.once('close', () => lab.openRequests--);
      },
      handler: async (request, reply) => handler(labOf(request), request, reply),
    });
}
