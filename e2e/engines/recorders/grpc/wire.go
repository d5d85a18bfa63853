// Servers and channels on loopback.
package main

import (
	"context"
	"io"
	"net"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/emptypb"
)

const method = "/Hop/Serve"

func listen(handle func(context.Context) error) (*grpc.Server, string) {
	unary := func(_ any, ctx context.Context, _ func(any) error, _ grpc.UnaryServerInterceptor) (any, error) {
		return &emptypb.Empty{}, handle(ctx)
	}
	server := grpc.NewServer()
	methods := []grpc.MethodDesc{{MethodName: "Serve", Handler: unary}}
	server.RegisterService(&grpc.ServiceDesc{ServiceName: "Hop", Methods: methods}, nil)
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	go server.Serve(listener)
	return server, listener.Addr().String()
}

// Copies bytes, each `delay` after it came.
func relay(to io.WriteCloser, from io.Reader, delay time.Duration) {
	type packet struct {
		due   time.Time
		bytes []byte
	}
	packets := make(chan packet, 1024)
	go func() {
		defer to.Close()
		for next := range packets {
			time.Sleep(time.Until(next.due))
			to.Write(next.bytes)
		}
	}()
	defer close(packets)
	for {
		bytes := make([]byte, 4096)
		count, err := from.Read(bytes)
		if err != nil {
			return
		}
		packets <- packet{time.Now().Add(delay), bytes[:count]}
	}
}

// A channel that is ready, and whose bytes take `network` each way.
func connect(address string, network time.Duration, serviceConfig string) *grpc.ClientConn {
	dial := func(context.Context, string) (net.Conn, error) {
		socket := must(net.Dial("tcp", address))
		near, far := net.Pipe()
		go relay(socket, far, network)
		go relay(far, socket, network)
		return near, nil
	}
	channel := must(grpc.NewClient("passthrough:///"+address,
		grpc.WithContextDialer(dial),
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultServiceConfig(serviceConfig)))
	channel.Connect()
	for state := channel.GetState(); state != connectivity.Ready; state = channel.GetState() {
		channel.WaitForStateChange(context.Background(), state)
	}
	return channel
}
