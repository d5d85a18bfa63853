// A hop as an ordinary gRPC service. Deadlines, cancellation and retries are left to gRPC and its contexts.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"
)

type duration struct{ time.Duration }

func (length *duration) UnmarshalText(text []byte) (err error) {
	length.Duration, err = time.ParseDuration(string(text))
	return err
}

type hop struct {
	Name                                 string
	Network, Work, WorkBefore, WorkAfter duration
	Margin, Timeout, ShardBudget         duration
	FailFirst                            int
	OnCancel                             string
	Retry                                *struct {
		Attempts    int
		Backoff     duration
		On          []string
		GiveUpEarly bool
	}
	Parallel bool
	Calls    []*hop

	channel *grpc.ClientConn
}

var statusCodes = map[string]string{"error": "UNAVAILABLE", "deadline-exceeded": "DEADLINE_EXCEEDED"}

// The service config of the channel on which a caller reaches this hop.
func (callee *hop) serviceConfig(caller *hop) string {
	seconds := func(length time.Duration) string { return fmt.Sprintf("%.3fs", length.Seconds()) }
	method := map[string]any{"name": []any{struct{}{}}}
	if caller.ShardBudget.Duration > 0 {
		method["timeout"] = seconds(caller.ShardBudget.Duration)
	}
	if retry := callee.Retry; retry != nil {
		var retryable []string
		for _, failure := range retry.On {
			retryable = append(retryable, statusCodes[failure])
		}
		method["retryPolicy"] = map[string]any{
			"maxAttempts":          retry.Attempts,
			"initialBackoff":       seconds(max(retry.Backoff.Duration, time.Millisecond)),
			"maxBackoff":           seconds(max(retry.Backoff.Duration, 10*time.Second)),
			"backoffMultiplier":    2,
			"retryableStatusCodes": retryable,
		}
	}
	return string(must(json.Marshal(map[string]any{"methodConfig": []any{method}})))
}

func (self *hop) work(ctx context.Context, length duration) error {
	if length.Duration == 0 {
		return nil
	}
	if self.OnCancel == "ignore" {
		ctx = context.Background()
	}
	select {
	case <-time.After(length.Duration):
		return nil
	case <-ctx.Done():
		return status.FromContextError(ctx.Err()).Err()
	}
}

func (self *hop) call(ctx context.Context, callee *hop) error {
	if err := self.work(ctx, callee.WorkBefore); err != nil {
		return err
	}
	deadline, _ := ctx.Deadline()
	parent := ctx
	if self.OnCancel == "stop" || self.OnCancel == "ignore" {
		parent = context.WithoutCancel(ctx)
	}
	answer := make(chan error, 1)
	go func() {
		ctx, cancel := context.WithDeadline(parent, deadline.Add(-self.Margin.Duration))
		defer cancel()
		if callee.Timeout.Duration > 0 {
			ctx, cancel = context.WithTimeout(ctx, callee.Timeout.Duration)
			defer cancel()
		}
		answer <- callee.channel.Invoke(ctx, method, &emptypb.Empty{}, &emptypb.Empty{})
	}()
	if self.OnCancel != "stop" {
		return <-answer
	}
	select {
	case err := <-answer:
		return err
	case <-ctx.Done():
		return status.FromContextError(ctx.Err()).Err()
	}
}

func (self *hop) callAll(ctx context.Context) error {
	if self.Parallel {
		group, ctx := errgroup.WithContext(ctx)
		for _, callee := range self.Calls {
			group.Go(func() error { return self.call(ctx, callee) })
		}
		return group.Wait()
	}
	for _, callee := range self.Calls {
		if err := self.call(ctx, callee); err != nil {
			return err
		}
	}
	return nil
}

func (self *hop) serve(ctx context.Context, attempt int) error {
	if err := self.work(ctx, self.Work); err != nil {
		return err
	}
	if attempt <= self.FailFirst {
		return status.Error(codes.Unavailable, "as the scenario asks")
	}
	if err := self.callAll(ctx); err != nil {
		return err
	}
	return self.work(ctx, self.WorkAfter)
}
