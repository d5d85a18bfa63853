// What a server makes of one value of grpc-timeout. A gRPC client writes its own, so plain HTTP/2 sends it.
package main

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strconv"
	"time"

	"google.golang.org/grpc/codes"
)

func readingOf(header string) map[string]any {
	left := make(chan time.Duration, 1)
	server, address := listen(func(ctx context.Context) error {
		deadline, _ := ctx.Deadline()
		left <- time.Until(deadline)
		return nil
	})
	defer server.Stop()

	emptyMessage := make([]byte, 5)
	request := must(http.NewRequest("POST", "http://"+address+method, bytes.NewReader(emptyMessage)))
	request.Header.Set("content-type", "application/grpc")
	request.Header.Set("grpc-timeout", header)
	transport := &http.Transport{Protocols: new(http.Protocols)}
	transport.Protocols.SetUnencryptedHTTP2(true)
	response := must(transport.RoundTrip(request))
	must(io.ReadAll(response.Body))
	if refusal := response.Header.Get("grpc-status"); refusal != "" {
		return map[string]any{"status": codes.Code(must(strconv.Atoi(refusal))).String()}
	}
	return map[string]any{"status": codes.OK.String(), "leftMs": (<-left).Round(tick).Milliseconds()}
}
