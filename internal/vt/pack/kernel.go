package pack

import (
	"sync"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
)

// A kernel does not check its bounds at every byte. After each check it reads
// fewer than lookahead bytes, and writes fewer than slack.
const (
	lookahead = len(parser.Lookahead{})
	slack     = 64
)

// A job is what a kernel reads and writes of a Builder.
type job struct {
	out     *byte
	full    int        // the offset in out from which nothing is started
	size    int        // of what has been written
	last    int        // where the last cell starts in out, or before it
	room    int        // in columns
	written grid.Style // that of the last cell
}

var (
	lookups     table
	fillLookups sync.Once
)

// appendByKernel reports false if it ends too near the end of Text for the kernel to go on.
func (p *Packer) appendByKernel(b *grid.Builder, end int) bool {
	fillLookups.Do(func() { lookups.fill() })
	j := &p.job
	j.room, j.written = end-b.Cols(), b.Style()
	for p.Taken <= len(p.Text)-lookahead {
		out := b.Tail(2 * slack)
		j.out, j.full = &out[0], len(out)-slack
		kernel(p)
		if j.size > 0 {
			b.Extend(j.size, j.last, end-j.room, &j.written)
			j.last -= j.size
		}
		if j.size < j.full {
			break
		}
	}
	return p.Taken <= len(p.Text)-lookahead
}
