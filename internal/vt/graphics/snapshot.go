package graphics

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"math"
)

// Version 2 added the images' ages, and whether an upload was evicted.
const snapshotVersion = 2

// Snapshot returns everything that [Store.Restore] needs, in pieces to be written end to
// end; for an unused Store, nothing. Pixels are not copied, so the pieces are valid only
// until s changes. Equal stores give equal bytes.
func (s *Store) Snapshot() [][]byte {
	if s.upload == nil && s.layers[Main].unused() && s.layers[Alternate].unused() {
		return nil
	}
	var c codec
	c.store(s)
	return append(c.pieces, c.data)
}

func (l *layer) unused() bool { return len(l.pictures) == 0 && l.lastID == 0 }

// Restore replaces s's contents with a snapshot, which must be all of data and
// is not kept. If it is damaged, s is unchanged.
func (s *Store) Restore(data []byte) error {
	restored, err := read(data)
	if err != nil {
		return err
	}
	s.Reset()
	s.layers, s.upload = restored.layers, restored.upload
	for i := range s.layers {
		for _, p := range s.layers[i].pictures {
			for _, f := range p.frames {
				f.pixels.Pix = bytes.Clone(f.pixels.Pix)
			}
		}
	}
	if u := s.upload; u != nil {
		u.control, u.data = bytes.Clone(u.control), bytes.Clone(u.data)
	}
	s.claimAll()
	return nil
}

// Check returns the error that Restore would, without looking at any pixel.
func Check(data []byte) error {
	_, err := read(data)
	return err
}

// read returns a Store whose pixels are still part of data.
func read(data []byte) (*Store, error) {
	s := &Store{}
	if len(data) > 0 {
		c := codec{data: data, reading: true}
		c.store(s)
		if c.damaged || len(c.data) > 0 {
			return nil, errors.New("the saved images are damaged or from a newer version")
		}
	}
	return s, nil
}

// A codec writes or reads a snapshot. One description of the format serves both,
// so they cannot disagree. Once it has read something out of range it is damaged,
// and every further number is the least allowed.
type codec struct {
	pieces           [][]byte // written before data
	data             []byte
	version          int
	reading, damaged bool
}

func (c *codec) require(ok bool) { c.damaged = c.damaged || !ok }

func number[T ~uint8 | ~int32 | ~uint32 | ~int | ~int64](c *codec, v *T, least, most T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*v))
		return
	}
	n, size := binary.Varint(c.data)
	c.require(size > 0 && n >= int64(least) && n <= int64(most))
	if c.damaged {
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

func (c *codec) since(t *int64) {
	if c.version >= 2 {
		number(c, t, math.MinInt64, math.MaxInt64)
	}
}

// minPiece is where copying bytes begins to cost more than a write of their own.
const minPiece = 16 << 10

func (c *codec) bytes(b *[]byte, most int) {
	n := c.count(len(*b), 0, most)
	if !c.reading && n < minPiece {
		c.data = append(c.data, *b...)
	} else if !c.reading {
		c.pieces, c.data = append(c.pieces, c.data, *b), nil
	} else {
		c.require(n <= len(c.data))
		if !c.damaged {
			*b, c.data = c.data[:n], c.data[n:]
		}
	}
}

func (c *codec) store(s *Store) {
	c.version = c.count(snapshotVersion, 1, snapshotVersion)
	for i := range s.layers {
		c.layer(&s.layers[i])
	}
	c.require(c.damaged || s.Bytes() <= Quota)
	uploading := s.upload != nil
	c.flag(&uploading)
	if uploading {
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
	if c.version >= 2 {
		c.flag(&u.evicted)
	}
	c.since(&u.since)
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
		c.require(l.byID[p.id] == nil)
		if c.damaged {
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
	c.since(&p.since)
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
		c.bytes(&f.pixels.Pix, maxImageBytes)
		c.require(len(f.pixels.Pix) == 4*size.X*size.Y)
		if c.damaged {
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
	c.point(&p.span, 0, image.Pt(maxSpan, maxSpan))
	number(c, &p.last, 0, p.span.Y)
	number(c, &p.first, 0, p.last)
	c.point(&p.cell, 1, image.Pt(maxCell, maxCell))
	c.point(&p.dst.Min, 0, p.cell)
	c.point(&p.dst.Max, 0, image.Pt(p.span.X*p.cell.X, p.span.Y*p.cell.Y))
	c.require(p.src.Empty() == p.dst.Empty() && (!p.virtual || p.parent == nil))
}
