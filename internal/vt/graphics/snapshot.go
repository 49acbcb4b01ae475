package graphics

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"math"
)

const snapshotVersion = 1

// AppendSnapshot appends everything that [Store.Restore] needs, which for an
// unused Store is nothing. Equal stores give equal bytes.
func (s *Store) AppendSnapshot(dst []byte) []byte {
	if s.upload == nil && s.layers[Main].unused() && s.layers[Alternate].unused() {
		return dst
	}
	c := codec{data: dst}
	c.store(s)
	return c.data
}

func (l *layer) unused() bool { return len(l.pictures) == 0 && l.lastID == 0 }

// Restore replaces s's contents with a snapshot, which must be all of data and
// is not kept. If it is damaged, s is unchanged.
func (s *Store) Restore(data []byte) error {
	restored := Store{Files: s.Files}
	if len(data) > 0 {
		c := codec{data: data, reading: true}
		c.store(&restored)
		if c.damaged || len(c.data) > 0 {
			return errors.New("the saved images are damaged or from a newer version")
		}
	}
	*s = restored
	return nil
}

// A codec writes or reads a snapshot. One description of the format serves both,
// so they cannot disagree. Once it has read something out of range it is damaged,
// and every further number is the least allowed.
type codec struct {
	data             []byte
	reading, damaged bool
}

func (c *codec) require(ok bool) { c.damaged = c.damaged || !ok }

func number[T ~uint8 | ~int32 | ~uint32 | ~int | ~int64](c *codec, v *T, least, most T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*v))
		return
	}
	n, size := binary.Varint(c.data)
	if c.require(size > 0 && n >= int64(least) && n <= int64(most)); c.damaged {
		*v = least
		return
	}
	*v, c.data = T(n), c.data[size:]
}

// count passes a number that is not stored in a field of its own.
func (c *codec) count(n, least, most int) int {
	number(c, &n, least, most)
	return n
}

func (c *codec) flag(v *bool) {
	n := 0
	if *v {
		n = 1
	}
	*v = c.count(n, 0, 1) == 1
}

func (c *codec) id(v *uint32) { number(c, v, 0, math.MaxUint32) }

func (c *codec) point(p *image.Point, least int, most image.Point) {
	number(c, &p.X, least, most.X)
	number(c, &p.Y, least, most.Y)
}

func (c *codec) bytes(b *[]byte, most int) {
	n := c.count(len(*b), 0, most)
	if !c.reading {
		c.data = append(c.data, *b...)
	} else if c.require(n <= len(c.data)); !c.damaged {
		*b, c.data = bytes.Clone(c.data[:n]), c.data[n:]
	}
}

func (c *codec) store(s *Store) {
	c.count(snapshotVersion, snapshotVersion, snapshotVersion)
	for i := range s.layers {
		c.layer(&s.layers[i])
	}
	c.require(c.damaged || s.Bytes() <= Quota)
	uploading := s.upload != nil
	if c.flag(&uploading); uploading {
		if c.reading {
			s.upload = &upload{}
		}
		c.upload(s.upload)
	}
}

func (c *codec) upload(u *upload) {
	c.bytes(&u.control, maxControl)
	c.flag(&u.terse)
	c.flag(&u.failed)
	if c.reading {
		var err failure
		u.command, err = parseCommand(u.control)
		c.require(err == "" && u.direct() && (u.failed || u.checkImage() == ""))
	}
	c.id(&u.quiet)
	if !u.failed {
		c.bytes(&u.data, u.limit())
	}
}

func (c *codec) layer(l *layer) {
	c.id(&l.lastID)
	pictureIndex := map[*picture]int{}
	for i := range c.count(len(l.pictures), 0, maxImages) {
		if !c.reading {
			pictureIndex[l.pictures[i]] = i
			c.picture(l.pictures[i])
			continue
		}
		p := &picture{}
		c.picture(p)
		if c.require(l.byID[p.id] == nil); c.damaged {
			return
		}
		l.add(p)
	}

	// A parent may come after its child, so all placements must exist first.
	n := c.count(len(l.placements), 0, maxPlacements)
	for len(l.placements) < n {
		l.placements = append(l.placements, &placement{})
	}
	parentIndex := map[*placement]int{nil: -1}
	for i, p := range l.placements {
		parentIndex[p] = i
	}
	for _, p := range l.placements {
		pic := c.count(pictureIndex[p.picture], 0, len(l.pictures)-1)
		parent := c.count(parentIndex[p.parent], -1, n-1)
		if c.damaged {
			return
		}
		if c.reading {
			p.picture = l.pictures[pic]
			p.picture.placed++
			if parent >= 0 {
				p.parent = l.placements[parent]
			}
		}
		c.placement(p)
	}
	for _, p := range l.placements {
		c.require(!p.tooDeep())
		l.moved(p)
	}
}

func (c *codec) picture(p *picture) {
	c.id(&p.id)
	c.id(&p.number)
	var size image.Point
	if !c.reading {
		size = p.bounds().Size()
	}
	c.point(&size, 1, image.Pt(MaxSide, MaxSide))
	for i := range c.count(len(p.frames), 1, maxFrames) {
		if c.reading {
			p.frames = append(p.frames, frame{pixels: newPixels(nil, size.X, size.Y)})
		}
		f := &p.frames[i]
		number(c, &f.gap, 0, math.MaxInt32)
		c.bytes(&f.pixels.Pix, MaxImageBytes)
		if c.require(len(f.pixels.Pix) == 4*size.X*size.Y); c.damaged {
			return
		}
	}
	number(c, &p.state, stopped, running)
	number(c, &p.current, 0, len(p.frames)-1)
	number(c, &p.loops, 0, math.MaxUint32)
	number(c, &p.played, 0, math.MaxInt/2)
}

func (c *codec) placement(p *placement) {
	const far = 1 << 56 // leaves room to add a chain of offsets
	c.id(&p.id)
	c.flag(&p.virtual)
	c.flag(&p.stretched)
	number(c, &p.at.Line, -far, far)
	number(c, &p.at.Col, math.MinInt32, math.MaxInt32)
	number(c, &p.z, math.MinInt32, math.MaxInt32)
	c.point(&p.src.Min, 0, p.picture.bounds().Max)
	c.point(&p.src.Max, 0, p.picture.bounds().Max)
	c.point(&p.span, 0, image.Pt(MaxSpan, MaxSpan))
	number(c, &p.last, 0, p.span.Y)
	number(c, &p.first, 0, p.last)
	c.point(&p.cell, 1, image.Pt(maxCell, maxCell))
	c.point(&p.dst.Min, 0, p.cell)
	c.point(&p.dst.Max, 0, image.Pt(p.span.X*p.cell.X, p.span.Y*p.cell.Y))
	c.require(p.src.Empty() == p.dst.Empty() && (!p.virtual || p.parent == nil))
}
