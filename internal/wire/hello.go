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
}

// NewHello describes this binary.
func NewHello() Hello { return Hello{Protocol: Protocol, Build: version.Current()} }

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
	kind, payload, err := readPacket(r, maxHello)
	if err != nil {
		return Hello{}, err
	}
	if kind != KindHello {
		return Hello{}, fmt.Errorf("%w: the first packet is not a hello", ErrMalformed)
	}
	h, err := Decode[Hello](payload)
	if err != nil {
		return Hello{}, err
	}
	return *h, nil
}

// A SkewError says that the service speaks another protocol. Its sessions are unharmed.
type SkewError struct{ Service Hello }

func (e *SkewError) Error() string {
	remedy := "run 'boringterminal service upgrade'"
	if e.Service.Protocol > Protocol {
		remedy = "use the newer boringterminal"
	}
	return fmt.Sprintf("version %s cannot talk to the running service, version %s (pid %d); its sessions are still alive: %s",
		version.String(), e.Service.Version, e.Service.PID, remedy)
}

// greet exchanges hellos as a client.
func greet(stream io.ReadWriter) (Hello, error) {
	writeErr := WriteHello(stream, NewHello())
	service, err := ReadHello(stream) // a refusal may have come, and the stream closed, before we wrote
	switch {
	case err != nil:
		return service, err
	case service.Error != "":
		return service, &Error{Message: service.Error}
	case service.Protocol != Protocol:
		return service, &SkewError{service}
	}
	return service, writeErr
}
