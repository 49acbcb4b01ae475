package client

import (
	"fmt"
	"io"

	"boringterminal/internal/version"
	"boringterminal/internal/wire"
)

// A SkewError says that the service speaks another protocol, or lacks a capability. Its sessions are unharmed.
type SkewError struct{ Service wire.Hello }

func (e *SkewError) Error() string {
	remedy := "run 'boringterminal service upgrade'"
	if e.Service.Protocol > wire.Protocol {
		remedy = "use the newer boringterminal"
	}
	return fmt.Sprintf("version %s cannot talk to the running service, version %s (pid %d); its sessions are still alive: %s",
		version.String(), e.Service.Version, e.Service.PID, remedy)
}

// Greet exchanges hellos as a client.
func Greet(stream io.ReadWriter) (wire.Hello, error) {
	writeErr := wire.WriteHello(stream, wire.NewHello())
	service, err := wire.ReadHello(stream) // a refusal may have come, and the stream closed, before we wrote
	switch {
	case err != nil:
		return service, err
	case service.Error != "":
		return service, &wire.Error{Message: service.Error}
	case service.Protocol != wire.Protocol:
		return service, &SkewError{service}
	}
	return service, writeErr
}
