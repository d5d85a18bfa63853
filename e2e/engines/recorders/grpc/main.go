// Plays budget chains on grpc-go over loopback, and prints what happened.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"io"
	"log"
	"os"
	"sync"
	"time"
)

// Cases run side by side. Their starts are spread out, so that their timers do not all fire together.
const stagger = 53 * time.Millisecond

type recorded struct {
	Name     string          `json:"name"`
	Scenario json.RawMessage `json:"scenario,omitempty"`
	Header   *string         `json:"header,omitempty"`
	Expect   any             `json:"expect"`
}

func must[Value any](value Value, err error) Value {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A field that gRPC has no counterpart for stops the recorder.
func parse(text []byte) (chain scenario) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	must(0, decoder.Decode(&chain))
	if chain.Propagation != "remaining" {
		log.Fatalf("gRPC sends the time left, so propagation must be \"remaining\": %s", text)
	}
	return chain
}

func record(one *recorded) any {
	for range 5 {
		if result, punctual := play(parse(one.Scenario)); punctual {
			return result
		}
	}
	log.Fatalf("%s: five runs in a row were late. The machine is too busy.", one.Name)
	return nil
}

func main() {
	headers := flag.Bool("headers", false, "read values of grpc-timeout")
	flag.Parse()
	var cases []*recorded
	var running sync.WaitGroup
	for input := json.NewDecoder(os.Stdin); ; {
		one := new(recorded)
		if err := input.Decode(one); err == io.EOF {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		cases = append(cases, one)
		if *headers {
			one.Expect = readingOf(*one.Header)
			continue
		}
		running.Go(func() { one.Expect = record(one) })
		time.Sleep(stagger)
	}
	running.Wait()
	for _, one := range cases {
		must(0, json.NewEncoder(os.Stdout).Encode(one))
	}
}
