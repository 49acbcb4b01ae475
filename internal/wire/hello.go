package wire

import (
	"fmt"
	"io"

	"boringterminal/internal/version"
)

// Protocol numbers everything after the hello, the encoding of frames included.
// New fields and requests leave it alone; it changes when an old peer would misread a new one.
const Protocol = 1

// A Hello is the first packet in each direction, the client's first.
//
// It is frozen: fields may be added, but these never change their names or meanings.
type Hello struct {
	Protocol int `json:"protocol"`
	version.Build
	// PID is the service's process id.
	PID int `json:"pid,omitempty"`
	// Upgrade, from a client, asks the service to become the binary at this absolute path.
	// The service answers with a Hello that has an Error, or else closes the connection as it goes.
	Upgrade string `json:"upgrade,omitempty"`
	// Error, from the service, says why it refuses the connection or the upgrade.
	Error string `json:"error,omitempty"`
	// Notices, to the first client of a service, are what went wrong as it started.
	// A window also gets them as events.
	Notices []string `json:"notices,omitempty"`
	// Capabilities are what the sender can do beyond the first release.
	Capabilities []Capability `json:"capabilities,omitempty"`
}

// NewHello describes this binary.
func NewHello() Hello {
	return Hello{Protocol: Protocol, Build: version.Current(), Capabilities: Capabilities()}
}

// WriteHello sends h.
func WriteHello(w io.Writer, h Hello) error {
	packet, err := Encode(&h)
	if err == nil {
		_, err = w.Write(packet)
	}
	return err
}

// ReadHello reads a connection's first packet, and no further.
func ReadHello(r io.Reader) (Hello, error) {
	kind, payload, err := ReadPacketUpTo(r, maxHello)
	if err != nil {
		return Hello{}, err
	}
	return DecodeHello(kind, payload)
}

// DecodeHello parses a connection's first packet.
func DecodeHello(kind Kind, payload []byte) (Hello, error) {
	if kind != KindHello {
		return Hello{}, fmt.Errorf("%w: the first packet is not a hello", ErrMalformed)
	}
	h, err := Decode[Hello](payload)
	if err != nil {
		return Hello{}, err
	}
	return *h, nil
}

// ServiceArgs returns the arguments that make a binary the service, followed by more.
// They are frozen, because old services run new binaries with them.
func ServiceArgs(more ...string) []string { return append([]string{"service", "run"}, more...) }
