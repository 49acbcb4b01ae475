package graphics

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"image"
	"io"
	"slices"
)

// Files opens the image data that a program names instead of sending.
type Files interface {
	// Open opens a regular file or a shared memory object. It removes a
	// temporary file or shared memory object, as the protocol asks.
	Open(m Medium, name string) (File, error)
}

// A File is open image data.
type File interface {
	io.ReaderAt
	io.Closer
	Size() int64
}

// A Medium is a way to transmit by name.
type Medium byte

// The media, with their letters in the protocol.
const (
	RegularFile   Medium = 'f'
	TemporaryFile Medium = 't'
	SharedMemory  Medium = 's'
)

const (
	maxName = 4096
	// slack forgives clients that encode their base64 padding as data.
	slack = 3
)

// An upload is a transmission whose last chunk has not come.
type upload struct {
	command        // of the first chunk
	control []byte // its text, for snapshots
	data    []byte
	terse   bool  // a later chunk has left out the description, as the protocol asks
	failed  bool  // the error has been sent and further chunks are dropped
	evicted bool  // the Budget has taken its data, which the next chunk is told
	since   int64 // as a picture's
	claim   Claim
}

// continuedBy reports whether c is u's next chunk rather than a new transmission
// after an interrupted one. Some clients repeat every key in every chunk.
func (u *upload) continuedBy(c *command) bool {
	agrees := func(first, next uint32) bool { return next == 0 || next == first }
	return agrees(uint32(cmp.Or(u.action, 't')), uint32(c.action)) && c.direct() &&
		agrees(u.id, c.id) && agrees(u.number, c.number) &&
		agrees(u.format, c.format) && agrees(u.s, c.s) && agrees(u.v, c.v) &&
		(!u.terse || !c.describesImage())
}

func (c *command) describesImage() bool { return c.format != 0 || c.s != 0 || c.v != 0 }
func (c *command) direct() bool         { return c.medium == 0 || c.medium == 'd' }

// receive takes one chunk, and acts on the transmission if it is the last.
func (s *Store) receive(c command, control, payload []byte, ctx Context) Result {
	var err failure
	u := s.upload
	if u != nil && u.continuedBy(&c) {
		u.quiet = cmp.Or(c.quiet, u.quiet)
		u.terse = u.terse || !c.describesImage()
	} else {
		s.endUpload()
		u = &upload{command: c, control: bytes.Clone(control), since: ctx.Now.UnixMicro(), claim: s.budget().Claim(0, ctx.Now)}
		if c.direct() { // a named file is opened, and so removed, even if it is refused
			err = c.checkImage()
		}
	}
	// Only direct data comes in chunks, whatever m says.
	last := c.more == 0 || !u.direct()
	s.upload = u
	if last {
		s.upload = nil
		defer u.claim.Release()
	}
	if u.failed {
		return Result{}
	}
	if err == "" {
		err = u.append(payload)
	}
	if err != "" {
		u.failed, u.data = true, nil
		u.claim.Release()
		return Result{Reply: u.reply(err)}
	}
	if !last {
		return Result{}
	}
	result, err := s.finish(u, ctx)
	result.Reply = u.reply(err)
	return result
}

// limit returns the most data that u may hold.
func (u *upload) limit() int {
	switch {
	case !u.direct():
		return maxName
	case u.format == formatPNG || u.compression != 0:
		return maxImageBytes
	}
	return u.rawBytes() + slack
}

func (u *upload) append(payload []byte) failure {
	if u.evicted {
		return errEvicted
	}
	payload = bytes.TrimRight(payload, "=")
	size := len(u.data) + base64.RawStdEncoding.DecodedLen(len(payload))
	if size > u.limit() {
		return errLong
	}
	if size > cap(u.data) {
		// Raw RGBA becomes the image, so end with no spare capacity.
		room := min(max(size, 2*cap(u.data)), u.limit())
		u.claim.Resize(room)
		expect(room)
		u.data = append(make([]byte, 0, room), u.data...)
	}
	var err error
	u.data, err = base64.RawStdEncoding.AppendDecode(u.data, payload)
	if err != nil {
		return errBase64
	}
	return ""
}

// finish acts on a complete transmission. It fills in the id and frame number
// that the reply needs.
func (s *Store) finish(u *upload, ctx Context) (Result, failure) {
	c, l := &u.command, &s.layers[ctx.Screen]
	pixels, err := s.load(u)
	u.claim.Release()
	switch {
	case err != "" || c.action == 'q':
		return Result{}, err
	case c.action == 'f':
		p := l.find(c.id, c.number)
		if p == nil {
			return Result{}, errNoImage
		}
		c.id = p.id
		return Result{}, s.addFrame(l, p, c, pixels)
	case c.action != 'T' && c.id == 0 && c.number == 0:
		return Result{}, "" // nothing could ever refer to it
	}

	if c.number != 0 {
		c.id = l.freeID()
	} else if old := l.byID[c.id]; old != nil {
		l.discard(old)
	}
	l.makeSlot()
	s.makeRoom(len(pixels.Pix), nil)
	p := &picture{id: c.id, number: c.number, frames: []frame{{pixels: pixels}}, since: ctx.Now.UnixMicro()}
	p.claim = s.budget().Claim(p.bytes(), ctx.Now)
	l.add(p)
	if c.action != 'T' {
		return Result{}, ""
	}
	result, err := s.place(p, c, ctx)
	if err != "" && p.id == 0 {
		l.discard(p)
	}
	return result, err
}

// load returns the pixels that a complete transmission holds or names.
func (s *Store) load(u *upload) (*image.NRGBA, failure) {
	c := &u.command
	if c.direct() {
		if c.format != formatPNG && c.format != formatRGB && c.compression == 0 && len(u.data) >= c.rawBytes() {
			return newPixels(slices.Clip(u.data[:c.rawBytes()]), int(c.s), int(c.v)), ""
		}
		return s.decode(c, io.NewSectionReader(bytes.NewReader(u.data), 0, int64(len(u.data))))
	}

	medium := Medium(c.medium)
	if medium != RegularFile && medium != TemporaryFile && medium != SharedMemory {
		return nil, errFormat
	}
	if s.Files == nil {
		return nil, errFile
	}
	file, openErr := s.Files.Open(medium, string(u.data))
	if openErr != nil {
		return nil, errFile
	}
	defer file.Close()
	if err := c.checkImage(); err != "" {
		return nil, err
	}
	size := max(file.Size()-int64(c.offset), 0)
	if c.size != 0 {
		size = min(size, int64(c.size))
	}
	size = min(size, maxImageBytes)
	if medium == SharedMemory {
		// It can be read only once, so the program has paid as if it had sent it.
		s.work.refill(int(size), s.work.refilled)
	}
	return s.decode(c, io.NewSectionReader(file, int64(c.offset), size))
}
