// One request through a chain, and what each handler saw of it.
package main

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

// Every time in a scenario is a multiple of this, and what is measured is rounded to it.
const tick = 500 * time.Millisecond

type scenario struct {
	Version           int
	Kind, Propagation string
	Budget, CancelAt  duration
	Parallel          bool
	Calls             []*hop
}

type visit struct {
	Name       string `json:"name"`
	Attempt    int    `json:"attempt"`
	Status     string `json:"status"`
	StartMs    *int64 `json:"startMs,omitempty"`
	ReceivedMs *int64 `json:"receivedMs,omitempty"`
	ExitMs     *int64 `json:"exitMs,omitempty"`

	start, deadline, exit time.Time
}

type result struct {
	Outcome   string   `json:"outcome"`
	ElapsedMs *int64   `json:"elapsedMs,omitempty"`
	Hops      []*visit `json:"hops"`
}

var statuses = map[codes.Code]string{
	codes.OK:               "ok",
	codes.Unavailable:      "error",
	codes.DeadlineExceeded: "deadline-exceeded",
	codes.Canceled:         "cancelled",
}

type run struct {
	sync.Mutex
	visits  []*visit
	servers []*grpc.Server
	hops    []*hop
	// gRPC makes each backoff up to a fifth longer or shorter at random, so times after one cannot be recorded.
	jittered bool
}

func (run *run) handle(ctx context.Context, self *hop) error {
	seen := &visit{Name: self.Name, Attempt: 1, start: time.Now()}
	seen.deadline, _ = ctx.Deadline()
	for _, previous := range metadata.ValueFromIncomingContext(ctx, "grpc-previous-rpc-attempts") {
		seen.Attempt += must(strconv.Atoi(previous))
	}
	err := self.serve(ctx, seen.Attempt)
	seen.exit = time.Now()
	code := status.Code(err)
	// At the deadline, the hop's own timer races with the reset that its caller sends for the same reason.
	if code == codes.Canceled && seen.deadline.Sub(seen.exit) < tick/2 {
		code = codes.DeadlineExceeded
	}
	seen.Status = statuses[code]
	run.Lock()
	defer run.Unlock()
	run.visits = append(run.visits, seen)
	run.jittered = run.jittered || (seen.Attempt > 1 && self.Retry.Backoff.Duration > 0)
	return err
}

func (run *run) host(caller *hop) {
	for _, callee := range caller.Calls {
		server, address := listen(func(ctx context.Context) error { return run.handle(ctx, callee) })
		callee.channel = connect(address, callee.Network.Duration, callee.serviceConfig(caller))
		run.servers, run.hops = append(run.servers, server), append(run.hops, callee)
		run.host(callee)
	}
}

// Waits for every handler, callers first, and for any request that is still on its way to one.
func (run *run) finish() {
	for place, server := range run.servers {
		time.Sleep(run.hops[place].Network.Duration + tick/5)
		server.GracefulStop()
	}
	for _, hop := range run.hops {
		hop.channel.Close()
	}
}

// A run is punctual if everything in it happened close to a tick.
func play(chain scenario) (_ result, punctual bool) {
	run := &run{visits: []*visit{}}
	client := &hop{Parallel: chain.Parallel, Calls: chain.Calls}
	run.host(client)

	zero := time.Now()
	ctx, cancel := context.WithTimeout(context.Background(), chain.Budget.Duration)
	defer cancel()
	if chain.CancelAt.Duration > 0 {
		time.AfterFunc(chain.CancelAt.Duration, cancel)
	}
	outcome := statuses[status.Code(client.callAll(ctx))]
	elapsed := time.Since(zero)
	run.finish()

	punctual = true
	rounded := func(length time.Duration) *int64 {
		if run.jittered {
			return nil
		}
		punctual = punctual && (length-length.Round(tick)).Abs() < tick/4
		return new(length.Round(tick).Milliseconds())
	}
	for _, seen := range run.visits {
		seen.StartMs, seen.ExitMs = rounded(seen.start.Sub(zero)), rounded(seen.exit.Sub(zero))
		seen.ReceivedMs = rounded(seen.deadline.Sub(seen.start))
	}
	slices.SortFunc(run.visits, func(a, b *visit) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), a.start.Compare(b.start))
	})
	elapsedMs := rounded(elapsed)
	return result{outcome, elapsedMs, run.visits}, punctual
}
