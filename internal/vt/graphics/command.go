package graphics

import (
	"bytes"
	"fmt"
	"image"
	"strconv"
	"time"

	"boringterminal/internal/vt/grid"
)

// A Context is what a command needs to know of the terminal.
type Context struct {
	Screen     Screen
	Cursor     grid.Pos
	Top        int64 // the line number of the screen's first row
	Cols, Rows int
	Cell       image.Point // a cell's size in pixels; defaultCell if zero
	Now        time.Time   // refills the work allowance; may be zero
}

// defaultCell stands in for the size of a cell until a window reports one.
var defaultCell = image.Pt(8, 16)

// maxCell is far above any font's cell, and keeps pixel sums within 32 bits.
const maxCell = 1024

func usableCell(cell image.Point) image.Point {
	if cell.X <= 0 || cell.Y <= 0 {
		return defaultCell
	}
	return image.Pt(min(cell.X, maxCell), min(cell.Y, maxCell))
}

// A Result is what the terminal must do after a command.
type Result struct {
	Reply []byte // a whole APC sequence for the program, or nil
	// If Move is set, the cursor goes Down lines as by IND, scrolling if need
	// be, and then to column Col. Down is at most maxSpan.
	Move      bool
	Down, Col int
}

// Command runs one graphics command. The body is what lies between "ESC _ G"
// and the terminator; it is not kept.
func (s *Store) Command(body []byte, ctx Context) Result {
	ctx.Cell = usableCell(ctx.Cell)
	s.work.refill(len(body), ctx.Now)
	s.search.refill(len(body), ctx.Now)
	defer s.settle()
	control, payload, _ := bytes.Cut(body, []byte{';'})
	c, err := parseCommand(control)
	if err != "" {
		return Result{Reply: c.reply(err)}
	}

	var result Result
	l := &s.layers[ctx.Screen]
	switch c.action {
	case 0, 't', 'T', 'q', 'f':
		return s.receive(c, control, payload, ctx)
	case 'd':
		s.endUpload()
		l.delete(&c, ctx)
		return result
	case 'p', 'a', 'c':
	default:
		return Result{Reply: c.reply(errAction)}
	}

	p := l.find(c.id, c.number)
	if p == nil {
		return Result{Reply: c.reply(errNoImage)}
	}
	c.id = p.id
	switch c.action {
	case 'a':
		p.control(&c)
		return result
	case 'c':
		err = s.compose(p, &c)
	case 'p':
		result, err = s.place(p, &c, ctx)
	}
	result.Reply = c.reply(err)
	return result
}

// A command is the parsed control data. The keys whose meaning depends on the
// action keep the protocol's letters.
type command struct {
	action, medium, compression, target byte // a, t, o, d

	id, number, placement   uint32 // i, I, p
	parent, parentPlacement uint32 // P, Q
	quiet, more, format     uint32 // q, m, f
	size, offset            uint32 // S, O
	s, v, x, y, w, h, c, r  uint32
	X, Y, C, U              uint32
	z, H, V                 uint32 // signed
}

// maxControl is several times the length of every key at its longest.
const maxControl = 1024

// parseCommand reads all the keys it can even if one is bad, so that the reply
// can carry the id and respect q. Unknown keys are ignored.
func parseCommand(control []byte) (c command, err failure) {
	if len(control) > maxControl {
		return c, errSyntax
	}
	for pair := range bytes.SplitSeq(control, []byte{','}) {
		if len(pair) > 0 && (len(pair) < 3 || pair[1] != '=' || !c.set(pair[0], pair[2:])) {
			err = errSyntax
		}
	}
	if err == "" && c.id != 0 && c.number != 0 {
		err = errIDAndNumber
	}
	return c, err
}

func (c *command) set(key byte, value []byte) bool {
	letters := [...]*byte{&c.action, &c.medium, &c.compression, &c.target}
	if i := bytes.IndexByte([]byte("atod"), key); i >= 0 {
		*letters[i] = value[0]
		return len(value) == 1
	}
	numbers := [...]*uint32{
		&c.id, &c.number, &c.placement, &c.parent, &c.parentPlacement, &c.quiet, &c.more, &c.format,
		&c.size, &c.offset, &c.s, &c.v, &c.x, &c.y, &c.w, &c.h, &c.c, &c.r, &c.X, &c.Y, &c.C, &c.U,
		&c.z, &c.H, &c.V,
	}
	i := bytes.IndexByte([]byte("iIpPQqmfSOsvxywhcrXYCUzHV"), key)
	if i < 0 {
		return true
	}
	n, err := strconv.ParseInt(string(value), 10, 64)
	fits := n == int64(uint32(n))
	if key == 'z' || key == 'H' || key == 'V' {
		fits = n == int64(int32(n))
	}
	if err != nil || !fits {
		return false
	}
	*numbers[i] = uint32(n)
	return true
}

// reply returns the answer to c, if it gets one.
func (c *command) reply(err failure) []byte {
	if c.id == 0 && c.number == 0 || c.quiet > 1 || c.quiet == 1 && err == "" {
		return nil
	}
	if err == "" {
		err = "OK"
	}
	out := []byte("\x1b_G")
	add := func(key byte, n uint32) {
		if n != 0 {
			out = fmt.Appendf(out, "%c=%d,", key, n)
		}
	}
	add('i', c.id)
	add('I', c.number)
	add('p', c.placement)
	if c.action == 'f' {
		add('r', c.r)
	}
	return fmt.Appendf(out[:len(out)-1], ";%s\x1b\\", err)
}

// A failure is the text of an error reply; the empty one is success. All are
// constants, so that a program cannot have its own text typed back to it.
type failure string

const (
	errSyntax      failure = "EINVAL:malformed control data"
	errIDAndNumber failure = "EINVAL:both an image id and an image number"
	errAction      failure = "EINVAL:unknown action"
	errFormat      failure = "EINVAL:unknown format, medium or compression"
	errNoSize      failure = "EINVAL:width and height are required"
	errBase64      failure = "EINVAL:the payload is not base64"
	errZlib        failure = "EINVAL:the compressed data is damaged or does not match the image's size"
	errSpan        failure = "EINVAL:a placement covers at most 2048 rows and columns"
	errVirtual     failure = "EINVAL:a virtual placement cannot have a parent"
	errRectangle   failure = "EINVAL:the rectangle is outside the image or overlaps its source"
	errPNG         failure = "EBADPNG:the data is not a valid PNG"
	errShort       failure = "ENODATA:too little data for the image's size"
	errLong        failure = "EFBIG:too much data for the image's size"
	errTooBig      failure = "EFBIG:an image has at most 10000 pixels a side and 48 MiB"
	errNoSpace     failure = "ENOSPC:the animation has too many frames for the quota"
	errEvicted     failure = "ENOSPC:other images took the room before this one was complete"
	errBusy        failure = "EBUSY:too much image work at once, try again"
	// errFile gives no cause, which would let a remote program probe the disk.
	errFile     failure = "EBADF:not a readable regular file"
	errNoImage  failure = "ENOENT:no such image"
	errNoFrame  failure = "ENOENT:no such frame"
	errNoParent failure = "ENOPARENT:no such parent placement"
	errCycle    failure = "ECYCLE:the placement would be its own ancestor"
	errTooDeep  failure = "ETOODEEP:the chain of parents is longer than 8"
)
