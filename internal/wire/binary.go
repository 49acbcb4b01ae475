package wire

import (
	"encoding/binary"
	"fmt"
)

// A Frame is a change to a shown session's picture, for view.Screen to apply.
type Frame struct {
	ID ID
	// First marks the first frame since the session was shown. It is complete, and
	// is for a new view.Screen: the service assumes that the window holds nothing older.
	First bool
	Data  []byte
}

// Credits is how many frames of a session may be on their way. Showing a session grants
// that many, and [Client.Credit] returns one. Two let an echo follow a frame without waiting.
const Credits = 2

const frameHeader = 9

// Packet returns f as a packet.
func (f Frame) Packet() []byte {
	packet := beginPacket(make([]byte, 0, headerSize+frameHeader+len(f.Data)), KindFrame)
	packet = binary.BigEndian.AppendUint64(packet, uint64(f.ID))
	var flags byte
	if f.First {
		flags = 1
	}
	return endPacket(append(append(packet, flags), f.Data...))
}

func parseFrame(payload []byte) (Frame, error) {
	if len(payload) < frameHeader {
		return Frame{}, fmt.Errorf("%w: a frame of %d bytes", ErrMalformed, len(payload))
	}
	return Frame{ID: ID(binary.BigEndian.Uint64(payload)), First: payload[8]&1 != 0, Data: payload[frameHeader:]}, nil
}

// An Image is pixels that a session's frames refer to. It arrives whole, before the first such frame.
type Image struct {
	ID            ID
	Key           uint64
	Width, Height int
	Pixels        []byte // RGBA, 4*Width*Height bytes
}

const (
	imageHeader = 28
	imageChunk  = 256 << 10
	// maxImage is above any image that the terminal accepts.
	maxImage = 1 << 30
)

// Packets calls write with each of the image's packets in turn, reusing one buffer.
func (m Image) Packets(write func(packet []byte) error) error {
	packet := make([]byte, 0, headerSize+imageHeader+min(imageChunk, len(m.Pixels)))
	for offset := 0; offset < len(m.Pixels); offset += imageChunk {
		packet = beginPacket(packet[:0], KindImage)
		packet = binary.BigEndian.AppendUint64(packet, uint64(m.ID))
		packet = binary.BigEndian.AppendUint64(packet, m.Key)
		for _, n := range [...]int{m.Width, m.Height, offset} {
			packet = binary.BigEndian.AppendUint32(packet, uint32(n))
		}
		packet = append(packet, m.Pixels[offset:min(offset+imageChunk, len(m.Pixels))]...)
		if err := write(endPacket(packet)); err != nil {
			return err
		}
	}
	return nil
}

// add appends a chunk to m, which a first chunk resets, and reports whether m is complete.
func (m *Image) add(payload []byte) (bool, error) {
	if len(payload) <= imageHeader {
		return false, fmt.Errorf("%w: an image chunk of %d bytes", ErrMalformed, len(payload))
	}
	be := binary.BigEndian
	id, key := ID(be.Uint64(payload)), be.Uint64(payload[8:])
	width, height, offset := uint64(be.Uint32(payload[16:])), uint64(be.Uint32(payload[20:])), be.Uint32(payload[24:])
	if offset == 0 && width*height <= maxImage/4 {
		*m = Image{ID: id, Key: key, Width: int(width), Height: int(height)}
	}
	pixels, size := payload[imageHeader:], 4*m.Width*m.Height
	if id != m.ID || key != m.Key || width != uint64(m.Width) || height != uint64(m.Height) ||
		int(offset) != len(m.Pixels) || len(m.Pixels)+len(pixels) > size {
		return false, fmt.Errorf("%w: an image chunk out of place", ErrMalformed)
	}
	m.Pixels = append(m.Pixels, pixels...)
	return len(m.Pixels) == size, nil
}
