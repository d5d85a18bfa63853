import { createServer } from 'node:http';
import { expect, it } from 'vitest';
import { freePorts } from '../log/broker/node';
import { listenOnLoopbackToo, networkUrls } from './network';

it('answers on loopback for a server that listens on one network address', async () => {
  const [port] = await freePorts([0]);
  const server = createServer((request, response) => response.end(request.socket.remoteAddress));
  // A test machine may have no such address, so the server only claims one.
  server.address = () => ({ address: '192.0.2.7', family: 'IPv4', port });
  const stop = await listenOnLoopbackToo(server);
  expect(await (await fetch(`http://127.0.0.1:${port}`)).text()).toBe('127.0.0.1');
  stop();
});

it('gives students the address that was asked for, or the proxy’s, and none on loopback', () => {
  expect(networkUrls({ host: '192.0.2.7' }, 80)).toEqual(['http://192.0.2.7:80']);
  expect(networkUrls({ host: '127.0.0.1', publicUrl: 'https://school.test' }, 80)).toEqual([
    'https://school.test',
  ]);
  expect(networkUrls({ host: '127.0.0.1' }, 80)).toEqual([]);
});
