/** The pattern as code: take the deadline, keep a margin, refuse what cannot finish, and hand the rest on. */
export const patternsFor = (marginMs: number) => [
  {
    title: 'TypeScript',
    language: 'ts',
    code: `const MARGIN_MS = ${marginMs};

export async function callNext(url: string, deadlineMs: number, callerLeft: AbortSignal) {
  const limitMs = deadlineMs - MARGIN_MS;
  const leftMs = limitMs - Date.now();
  if (leftMs <= 0) throw new DOMException('No time is left to call.', 'TimeoutError');
  // On Node 20, AbortSignal.timeout inside AbortSignal.any can be collected before it fires.
  const limit = new AbortController();
  setTimeout(() => limit.abort(new DOMException('The deadline passed.', 'TimeoutError')), leftMs);
  return fetch(url, {
    headers: { 'x-deadline-ms': String(limitMs) },
    signal: AbortSignal.any([callerLeft, limit.signal]),
  });
}`,
  },
  {
    title: 'Go',
    language: 'go',
    code: `const margin = ${marginMs} * time.Millisecond

func callNext(ctx context.Context, url string, deadline time.Time) ([]byte, error) {
	limit := deadline.Add(-margin)
	ctx, cancel := context.WithDeadline(ctx, limit)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("x-deadline-ms", strconv.FormatInt(limit.UnixMilli(), 10))
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err // Never retry when ctx.Err() != nil.
	}
	defer res.Body.Close()
	return io.ReadAll(res.Body)
}`,
  },
  {
    title: 'Python',
    language: 'python',
    code: `MARGIN_MS = ${marginMs}

async def call_next(client, url, deadline_ms):
    limit_ms = deadline_ms - MARGIN_MS
    left_s = limit_ms / 1000 - time.time()
    if left_s <= 0:
        raise TimeoutError("No time is left to call.")
    # timeout_at reads the loop's clock, not the wall clock. Let CancelledError pass.
    async with asyncio.timeout_at(asyncio.get_running_loop().time() + left_s):
        return await client.get(url, headers={"x-deadline-ms": str(limit_ms)})`,
  },
  {
    title: 'gRPC',
    language: 'go',
    code: `// gRPC turns the context's deadline into grpc-timeout, and back again in the callee.
func (s *server) Get(ctx context.Context, in *pb.Query) (*pb.Reply, error) {
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-${marginMs}*time.Millisecond))
		defer cancel()
	}
	return s.next.Get(ctx, in)
}`,
  },
];
