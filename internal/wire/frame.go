package wire

import (
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"slices"

	"boringterminal/internal/view"
)

// A Frame is a change to a shown session's picture: give a view.Screen its Images, then its Data.
type Frame struct {
	ID ID
	// First marks the first frame since the session was shown. It is complete, and
	// is for a new view.Screen: the service assumes that the window holds nothing older.
	First  bool
	Images []view.Image
	Data   []byte
}

// Credits is how many frames of a session may be on their way. Showing a session grants
// that many, and [Client.Credit] returns one. Two let an echo follow a frame without waiting.
const Credits = 2

// A frame travels as the chunks of each image and then those of its data, with nothing in between.
// An image's chunk starts with its key, width and height; the data's with the session's id and flags.
const (
	imageHeader = 16
	frameHeader = 9
	flagFirst   = 1
	flagMore    = 2 // the data goes on in the next packet
	chunkSize   = 256 << 10
	// maxFrame bounds a frame with its images. It is above any that a terminal can hold.
	maxFrame = 1 << 30
)

// Write writes the frame's packets, each in one call.
func (f Frame) Write(w io.Writer) error {
	be := binary.BigEndian
	var packet []byte
	for _, m := range f.Images {
		size := m.Pixels.Rect.Size()
		for rest := m.Pixels.Pix; len(rest) > 0; rest = rest[min(chunkSize, len(rest)):] {
			packet = be.AppendUint64(beginPacket(packet[:0], KindImage), m.Key)
			packet = be.AppendUint32(be.AppendUint32(packet, uint32(size.X)), uint32(size.Y))
			packet = append(packet, rest[:min(chunkSize, len(rest))]...)
			if _, err := w.Write(endPacket(packet)); err != nil {
				return err
			}
		}
	}
	for rest := f.Data; ; rest = rest[chunkSize:] {
		var flags byte
		if f.First {
			flags |= flagFirst
		}
		if len(rest) > chunkSize {
			flags |= flagMore
		}
		packet = append(be.AppendUint64(beginPacket(packet[:0], KindFrame), uint64(f.ID)), flags)
		packet = append(packet, rest[:min(chunkSize, len(rest))]...)
		if _, err := w.Write(endPacket(packet)); err != nil || flags&flagMore == 0 {
			return err
		}
	}
}

// An assembler gathers a frame from its packets. The zero value is ready.
type assembler struct {
	frame   Frame
	missing int // bytes that the last image still lacks
	size    int
}

func (a *assembler) addImage(payload []byte) error {
	if len(payload) <= imageHeader {
		return fmt.Errorf("%w: an image chunk of %d bytes", ErrMalformed, len(payload))
	}
	be, images := binary.BigEndian, &a.frame.Images
	key, width, height := be.Uint64(payload), uint64(be.Uint32(payload[8:])), uint64(be.Uint32(payload[12:]))
	if a.missing == 0 && width*height <= uint64(maxFrame-a.size)/4 {
		a.missing = int(4 * width * height)
		a.size += a.missing
		*images = append(*images, view.Image{Key: key, Pixels: &image.NRGBA{Stride: 4 * int(width), Rect: image.Rect(0, 0, int(width), int(height))}})
	}
	chunk := payload[imageHeader:]
	if len(chunk) > a.missing || (*images)[len(*images)-1].Key != key {
		return fmt.Errorf("%w: an image chunk out of place", ErrMalformed)
	}
	pixels := (*images)[len(*images)-1].Pixels
	if len(chunk) >= chunkSize { // a large image has begun in earnest, so make room for all of it
		pixels.Pix = slices.Grow(pixels.Pix, a.missing)
	}
	pixels.Pix, a.missing = append(pixels.Pix, chunk...), a.missing-len(chunk)
	return nil
}

// addData returns the frame if payload completes it.
func (a *assembler) addData(payload []byte) (frame Frame, complete bool, err error) {
	if a.size += len(payload); len(payload) < frameHeader || a.missing > 0 || a.size > maxFrame {
		return Frame{}, false, fmt.Errorf("%w: a frame that is cut short or too large", ErrMalformed)
	}
	frame, flags := a.frame, payload[8]
	frame.ID, frame.First = ID(binary.BigEndian.Uint64(payload)), flags&flagFirst != 0
	if frame.Data == nil {
		frame.Data = payload[frameHeader:]
	} else {
		frame.Data = append(frame.Data, payload[frameHeader:]...)
	}
	if a.frame = frame; flags&flagMore != 0 {
		return Frame{}, false, nil
	}
	*a = assembler{}
	return frame, true, nil
}
