package wire

import (
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"slices"

	"boringterminal/internal/view"
)

// A Frame is a change to a shown session's picture: give a view.Screen its Images, then its Data.
type Frame struct {
	ID     ID
	Viewer ViewerID
	// First marks the first frame since the session was shown. It is complete, and
	// is for a new view.Screen: the service assumes that the window holds nothing older.
	First  bool
	Images []view.Image
	Data   []byte
}

// Credits is how many frames of a session may be on their way. Showing a session grants
// that many, and OpCredit returns one. Two let an echo follow a frame without waiting.
const Credits = 2

// A frame travels as the chunks of each image and then those of its data, with nothing in between.
// An image's chunk starts with its key, width and height; the data's with the session's id, flags
// and, unless it is 0, the viewer as a uvarint.
const (
	imageHeader = 16
	frameHeader = 9
	flagFirst   = 1
	flagMore    = 2 // the data goes on in the next packet
	flagViewer  = 4
	chunkSize   = 256 << 10
	// MaxFrame bounds a frame with its images. It is above any that a terminal can hold.
	MaxFrame = 1 << 30
	// imageCost is what an image counts for beside its pixels, so that a frame cannot hold endless small ones.
	imageCost = 256
)

// Pieces returns the frame's packets, to be written end to end. They share its pixels and its data.
func (f Frame) Pieces() (pieces [][]byte) {
	be := binary.BigEndian
	add := func(header, chunk []byte) {
		be.PutUint32(header, uint32(len(header)-headerSize+len(chunk)))
		pieces = append(pieces, header, chunk)
	}
	for _, m := range f.Images {
		size := m.Pixels.Rect.Size()
		for chunk := range slices.Chunk(m.Pixels.Pix, chunkSize) {
			header := be.AppendUint64(beginPacket(nil, KindImage), m.Key)
			add(be.AppendUint32(be.AppendUint32(header, uint32(size.X)), uint32(size.Y)), chunk)
		}
	}
	rest := f.Data
	for ; len(rest) > chunkSize; rest = rest[chunkSize:] {
		add(f.header(flagMore), rest[:chunkSize])
	}
	add(f.header(0), rest)
	return pieces
}

func (f Frame) header(flags byte) []byte {
	if f.First {
		flags |= flagFirst
	}
	header := binary.BigEndian.AppendUint64(beginPacket(make([]byte, 0, 24), KindFrame), uint64(f.ID))
	if f.Viewer == 0 {
		return append(header, flags)
	}
	return binary.AppendUvarint(append(header, flags|flagViewer), uint64(f.Viewer))
}

// Write writes the frame's packets.
func (f Frame) Write(w io.Writer) error {
	for _, piece := range f.Pieces() {
		if len(piece) == 0 {
			continue
		}
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

// An Assembler gathers a frame from its packets.
type Assembler struct {
	// Limit bounds a frame with its images, in bytes.
	Limit int

	frame   Frame
	missing int // bytes that the last image still lacks
	size    int
}

// AddImage takes the payload of a KindImage.
func (a *Assembler) AddImage(payload []byte) error {
	if len(payload) <= imageHeader {
		return fmt.Errorf("%w: an image chunk of %d bytes", ErrMalformed, len(payload))
	}
	be, images := binary.BigEndian, &a.frame.Images
	key, width, height := be.Uint64(payload), uint64(be.Uint32(payload[8:])), uint64(be.Uint32(payload[12:]))
	if a.missing == 0 && width*height <= uint64(max(a.Limit-a.size, 0))/4 {
		a.missing = int(4 * width * height)
		a.size += a.missing + imageCost
		*images = append(*images, view.Image{Key: key, Pixels: &image.NRGBA{Stride: 4 * int(width), Rect: image.Rect(0, 0, int(width), int(height))}})
	}
	chunk := payload[imageHeader:]
	if len(chunk) > a.missing || (*images)[len(*images)-1].Key != key {
		return fmt.Errorf("%w: an image chunk out of place", ErrMalformed)
	}
	pixels := (*images)[len(*images)-1].Pixels
	if len(chunk) > cap(pixels.Pix)-len(pixels.Pix) { // room grows with what has come, not with what is claimed
		pixels.Pix = slices.Grow(pixels.Pix, min(a.missing, 3*(len(pixels.Pix)+len(chunk))))
	}
	pixels.Pix, a.missing = append(pixels.Pix, chunk...), a.missing-len(chunk)
	return nil
}

// AddData takes the payload of a KindFrame, which it keeps, and returns the frame if that completes it.
func (a *Assembler) AddData(payload []byte) (frame Frame, complete bool, err error) {
	a.size += len(payload)
	if len(payload) < frameHeader || a.missing > 0 || a.size > a.Limit {
		return Frame{}, false, fmt.Errorf("%w: a frame that is cut short or too large", ErrMalformed)
	}
	frame, flags := a.frame, payload[8]
	frame.ID, frame.First = ID(binary.BigEndian.Uint64(payload)), flags&flagFirst != 0
	data := payload[frameHeader:]
	if flags&flagViewer != 0 {
		viewer, n := binary.Uvarint(data)
		if n <= 0 || viewer > math.MaxUint32 {
			return Frame{}, false, fmt.Errorf("%w: a frame for no viewer", ErrMalformed)
		}
		frame.Viewer, data = ViewerID(viewer), data[n:]
	}
	if frame.Data == nil {
		frame.Data = data
	} else {
		frame.Data = append(frame.Data, data...)
	}
	a.frame = frame
	if flags&flagMore != 0 {
		return Frame{}, false, nil
	}
	*a = Assembler{Limit: a.Limit}
	return frame, true, nil
}
