package client_test

import (
	"context"
	"fmt"
	"log"
	"net"

	"boringterminal/internal/client"
	"boringterminal/internal/wire"
)

// A client needs only a byte stream. [client.Connect] gives one to this machine's service.
func ExampleNew() {
	stream, far := net.Pipe()
	go serveOneList(far)

	hello, err := client.Greet(stream)
	if err != nil {
		log.Fatal(err)
	}
	c := client.New(stream, hello, nil)
	defer c.Close()
	sessions, err := c.List(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sessions[0].ID, sessions[0].Title)
	// Output: 1 tests
}

// serveOneList is the least of a service: a hello each way, and then a reply to a request.
func serveOneList(stream net.Conn) {
	_, _ = wire.ReadHello(stream)
	_ = wire.WriteHello(stream, wire.NewHello())
	_, payload, _ := wire.ReadPacket(stream)
	request, _ := wire.Decode[wire.Request](payload)
	packet, _ := wire.Encode(&wire.Message{Reply: &wire.Reply{Seq: request.Seq, Sessions: []wire.Session{{ID: 1, Title: "tests"}}}})
	_, _ = stream.Write(packet)
}
