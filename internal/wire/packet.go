// Package wire is the protocol between the service and its clients: its types and their framing.
//
// A connection is any byte stream. It carries packets: a length, a kind and a payload. Each side
// first sends a [Hello], which is frozen, so that any two versions can at least name each other
// and arrange an upgrade. Then the client sends [Request]s and the service [Message]s, both JSON
// whose unknown fields are ignored, while frames and image pixels travel as binary packets.
package wire

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

// A Kind says what a packet's payload is. Readers skip kinds that they do not know.
type Kind byte

// The kinds of packet.
const (
	KindHello   Kind = 'H' // a Hello
	KindControl Kind = 'C' // a Request or a Message
	KindFrame   Kind = 'F' // a chunk of a Frame's data
	KindImage   Kind = 'I' // a chunk of one of its images
)

const (
	// MaxPacket bounds a payload. It leaves room for MaxInput bytes in base64.
	MaxPacket = 48 << 20
	// maxHello is small so that a stream that is not ours is refused at its first bytes.
	maxHello = 16 << 10

	headerSize = 5
	// readStep is the most that a reader allocates ahead of the bytes that have arrived.
	readStep = 1 << 20
)

// ErrMalformed marks input that breaks the protocol, after which a connection is useless.
var ErrMalformed = errors.New("malformed packet")

// beginPacket appends a header whose length endPacket fills in.
func beginPacket(dst []byte, kind Kind) []byte { return append(dst, 0, 0, 0, 0, byte(kind)) }

func endPacket(packet []byte) []byte {
	binary.BigEndian.PutUint32(packet, uint32(len(packet)-headerSize))
	return packet
}

// Packet returns payload with its header.
func Packet(kind Kind, payload []byte) []byte {
	packet := beginPacket(make([]byte, 0, headerSize+len(payload)), kind)
	return endPacket(append(packet, payload...))
}

// ReadPacket returns the next packet. The error is io.EOF only between packets.
func ReadPacket(r io.Reader) (Kind, []byte, error) { return ReadPacketUpTo(r, MaxPacket) }

// ReadPacketUpTo is ReadPacket that refuses a payload of over limit bytes, before reading it.
func ReadPacketUpTo(r io.Reader, limit uint32) (Kind, []byte, error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return 0, nil, err
	}
	size, err := payloadSize(header[:], limit)
	if err != nil {
		return 0, nil, err
	}
	var payload []byte
	for have := 0; have < size; have = len(payload) {
		step := min(size-have, max(have, readStep))
		payload = slices.Grow(payload, step)[:have+step]
		if _, err := io.ReadFull(r, payload[have:]); err != nil {
			if err == io.EOF {
				err = io.ErrUnexpectedEOF
			}
			return 0, nil, err
		}
	}
	return Kind(header[4]), payload, nil
}

// CutPacket returns the packet that data starts with, and its size, which is 0 if some is still to come.
// A connection's first packet must be a hello, and so small.
func CutPacket(data []byte, first bool) (kind Kind, payload []byte, size int, err error) {
	if len(data) < headerSize {
		return 0, nil, 0, nil
	}
	limit := uint32(MaxPacket)
	if first {
		limit = maxHello
	}
	length, err := payloadSize(data, limit)
	if err != nil || len(data) < headerSize+length {
		return 0, nil, 0, err
	}
	return Kind(data[4]), data[headerSize : headerSize+length], headerSize + length, nil
}

func payloadSize(header []byte, limit uint32) (int, error) {
	size := binary.BigEndian.Uint32(header)
	if size > limit {
		return 0, fmt.Errorf("%w: %d bytes, and the limit is %d", ErrMalformed, size, limit)
	}
	return int(size), nil
}

// Encode returns a hello, request or message as a packet, or an error if it is too large for one.
func Encode[T Hello | Request | Message](value *T) ([]byte, error) {
	payload, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	if len(payload) > MaxPacket {
		return nil, fmt.Errorf("the message is %d MiB, and the limit is %d", len(payload)>>20, MaxPacket>>20)
	}
	if _, ok := any(value).(*Hello); ok {
		return Packet(KindHello, payload), nil
	}
	return Packet(KindControl, payload), nil
}

// Decode parses the payload of a hello or control packet.
func Decode[T Hello | Request | Message](payload []byte) (*T, error) {
	value := new(T)
	if err := json.Unmarshal(payload, value); err != nil {
		return nil, fmt.Errorf("%w: %v", ErrMalformed, err)
	}
	return value, nil
}

// Widen gives a socket room for a frame or two. macOS's default of 8 KB would have the two ends take turns.
func Widen(socket interface {
	SetReadBuffer(int) error
	SetWriteBuffer(int) error
}) {
	const size = 256 << 10
	_, _ = socket.SetReadBuffer(size), socket.SetWriteBuffer(size) // a smaller one is only slower
}
