// Package graphics implements kitty's graphics protocol:
// https://sw.kovidgoyal.net/kitty/graphics-protocol/
//
// A [Store] holds one terminal's images and where they are placed. It does no
// I/O of its own and reads no clock. Placements are anchored to absolute line
// numbers, so ordinary scrolling needs no call; the terminal reports only the
// operations that move or remove lines.
package graphics

import (
	"image"
	"math/rand/v2"
	"slices"
)

// The limits. docs/limits.md says what happens past each.
const (
	// Quota is the most pixel data, at four bytes a pixel, that a Store keeps
	// for both screens and all animation frames.
	Quota = 96 << 20
	// maxImageBytes bounds one image, decoded or as transmitted. A 4K
	// screenshot or a 12-megapixel photograph fits.
	maxImageBytes = 48 << 20
	// MaxSide bounds width and height, below OpenGL 4.1's least texture size.
	MaxSide = 10000
	// maxSpan bounds a placement's columns and rows, and so the lines it scrolls.
	maxSpan = 2048
	// MaxSprites bounds the pieces of images in one view.
	MaxSprites = 8192

	maxImages     = 4096 // on each screen
	maxPlacements = 4096 // on each screen
	maxFrames     = 4096 // of one image
	maxDepth      = 8    // of a chain of relative placements

	// evictionBatch is how many images or placements go when there are too many,
	// so that a flood of them does not search the lists for each one.
	evictionBatch = 256
)

// A Screen is the main or the alternate screen. Each has its own image ids,
// placements and line numbers.
type Screen uint8

// The screens.
const (
	Main Screen = iota
	Alternate
)

// A Store holds a terminal's images. The zero value is empty and allocates nothing.
type Store struct {
	// Files opens what programs transmit by name. If nil, those media are refused.
	Files Files
	// Budget, if set, must be so from the start and not change.
	Budget Budget

	layers [2]layer
	upload *upload
	work   meter // on pixels
	search meter // on the lists; see settle
}

// A layer is the images and placements of one screen, each oldest first.
type layer struct {
	pictures   []*picture
	byID       map[uint32]*picture
	placements []*placement
	bytes      int    // of all frames
	lastID     uint32 // given to an image that came with a number
	// horizon is at or before the first line at which a placement ends, so that
	// DropAbove rarely has to look.
	horizon int64
	// lowest is at or after the last line on which a placement starts, so that
	// Shift rarely has to.
	lowest int64
	// vacant is a region known to hold nothing that a scroll would move.
	vacant Region
	// visits counts the entries of the lists that have been looked at and not paid for.
	visits int
}

// A picture is what the protocol calls an image.
type picture struct {
	id, number uint32 // 0 if it has none
	frames     []frame
	placed     int // how many placements show it
	gone       bool
	since      int64 // when it came, in microseconds of Unix time
	claim      Claim
	animation
}

// A frame's pixels cover its whole picture.
type frame struct {
	pixels *image.NRGBA
	key    uint64 // set once the pixels are handed out, after which they never change
	gap    int    // milliseconds until the next frame; 0 skips this one
}

func (p *picture) bounds() image.Rectangle { return p.frames[0].pixels.Rect }
func (p *picture) frameBytes() int         { return len(p.frames[0].pixels.Pix) }
func (p *picture) bytes() int              { return len(p.frames) * p.frameBytes() }

// share freezes f's pixels and returns their key. Keys are random so that they
// differ across sessions and across restarts of the service.
func (f *frame) share() uint64 {
	if f.key == 0 {
		f.key = rand.Uint64() | 1
	}
	return f.key
}

// edit returns f's pixels for writing.
func (f *frame) edit() *image.NRGBA {
	if f.key != 0 {
		f.pixels, f.key = clone(f.pixels), 0
	}
	return f.pixels
}

// Empty reports whether a screen has no placement, so that it shows no image.
func (s *Store) Empty(screen Screen) bool { return len(s.layers[screen].placements) == 0 }

// Bytes returns how much of the quota is in use.
func (s *Store) Bytes() int { return s.layers[Main].bytes + s.layers[Alternate].bytes }

// Reset forgets everything, as RIS does.
func (s *Store) Reset() {
	s.ResetScreen(Main)
	s.ResetScreen(Alternate)
	s.endUpload()
}

// ResetScreen forgets a screen's images and placements, as when mode 1049
// clears or leaves the alternate screen.
func (s *Store) ResetScreen(screen Screen) {
	s.layers[screen].releaseAll()
	s.layers[screen] = layer{}
}

// find returns the picture with an id, or else the newest with a number.
func (l *layer) find(id, number uint32) *picture {
	if id != 0 || number == 0 {
		return l.byID[id]
	}
	for _, p := range slices.Backward(l.pictures) {
		l.visits++
		if p.number == number {
			return p
		}
	}
	return nil
}

func (l *layer) add(p *picture) {
	l.pictures = append(l.pictures, p)
	l.bytes += p.bytes()
	if p.id != 0 {
		if l.byID == nil {
			l.byID = map[uint32]*picture{}
		}
		l.byID[p.id] = p
	}
}

// freeID returns an unused id, from a range that programs seldom choose from.
func (l *layer) freeID() uint32 {
	for {
		l.lastID = (l.lastID + 1) | 1<<31
		if l.byID[l.lastID] == nil {
			return l.lastID
		}
	}
}

// discard removes a picture and its placements.
func (l *layer) discard(p *picture) {
	p.gone = true
	l.discardMarked()
}

// discardMarked removes the pictures marked gone, and their placements.
func (l *layer) discardMarked() {
	l.remove(keepData, func(p *placement) bool { return p.picture.gone })
	l.sweep()
}

// sweep removes the pictures marked gone, which have no placements.
func (l *layer) sweep() {
	l.visits += 2 * len(l.pictures) // once more for whoever marked them
	l.pictures = slices.DeleteFunc(l.pictures, func(p *picture) bool {
		if p.gone {
			delete(l.byID, p.id)
			l.bytes -= p.bytes()
			p.claim.Release()
		}
		return p.gone
	})
}

// evict discards pictures other than keep, oldest first, until their weights add
// up to excess. Unless placedToo, it takes only those that have no placement.
func (l *layer) evict(excess int, weight func(*picture) int, keep *picture, placedToo bool) {
	if excess <= 0 {
		return
	}
	for _, p := range l.pictures {
		if excess > 0 && p != keep && (placedToo || p.placed == 0) {
			p.gone = true
			excess -= weight(p)
		}
	}
	l.discardMarked()
}

// makeRoom evicts pictures other than keep until size more bytes fit the quota.
func (s *Store) makeRoom(size int, keep *picture) {
	for _, placedToo := range [...]bool{false, true} {
		for i := range s.layers {
			s.layers[i].evict(s.Bytes()+size-Quota, (*picture).bytes, keep, placedToo)
		}
	}
}

// makeSlot evicts pictures if l cannot take another.
func (l *layer) makeSlot() {
	if len(l.pictures) >= maxImages {
		l.keepPictures(maxImages - evictionBatch)
	}
}

// keepPictures evicts all but n pictures.
func (l *layer) keepPictures(n int) {
	for _, placedToo := range [...]bool{false, true} {
		l.evict(len(l.pictures)-n, func(*picture) int { return 1 }, nil, placedToo)
	}
}
