package graphics

import (
	"cmp"
	"image"
	"slices"
	"time"
)

// An animation is where a picture stands in its frames.
type animation struct {
	state   playState
	current int       // index of the frame shown
	loops   int       // how many to play; 0 is for ever
	played  int       // how many have ended
	shownAt time.Time // zero until the current frame has been in view
}

// A playState is one less than the s key.
type playState uint8

const (
	stopped playState = iota
	loading           // runs, and waits at the last frame for more
	running
)

const (
	defaultGap = 40
	// minGap keeps an animation from waking its session more than 100 times a second.
	minGap = 10 * time.Millisecond
)

// frame returns the frame with a number counted from 1, or nil.
func (p *picture) frame(number uint32) *frame {
	if number == 0 || int(number) > len(p.frames) {
		return nil
	}
	return &p.frames[number-1]
}

// setGap applies the z key: zero changes nothing and a negative gap is none.
func (f *frame) setGap(z uint32) {
	if z != 0 {
		f.gap = max(int(int32(z)), 0)
	}
}

// addFrame runs a=f: it paints pixels on frame r, or on a new frame that starts
// as frame c or the colour Y. It leaves the frame's number in c.r.
func (s *Store) addFrame(l *layer, p *picture, c *command, pixels *image.NRGBA) failure {
	if !pixels.Rect.In(p.bounds()) {
		return errRectangle
	}
	if !s.work.spend(2 * p.frameBytes()) {
		return errBusy
	}
	f := p.frame(c.r)
	if f == nil {
		base := p.frame(c.c)
		if c.c != 0 && base == nil {
			return errNoFrame
		}
		if len(p.frames) == maxFrames || p.bytes()+p.frameBytes() > Quota {
			return errNoSpace
		}
		s.makeRoom(p.frameBytes(), p)
		next := frame{gap: defaultGap}
		if base != nil {
			next.pixels = clone(base.pixels)
		} else {
			next.pixels = filled(p.bounds().Size(), c.Y)
		}
		p.frames = append(p.frames, next)
		l.bytes += p.frameBytes()
		p.claim.Resize(p.bytes())
		c.r = uint32(len(p.frames))
		f = p.frame(c.r)
	}
	to := pixels.Rect.Add(image.Pt(int(c.x), int(c.y))).Intersect(p.bounds())
	paint(f.edit(), to, pixels, image.Point{}, c.X == 1)
	f.setGap(c.z)
	return ""
}

// compose runs a=c: it paints a rectangle of frame r on frame c.
func (s *Store) compose(p *picture, c *command) failure {
	src, dst := p.frame(c.r), p.frame(c.c)
	if src == nil || dst == nil {
		return errNoFrame
	}
	size := image.Rect(0, 0, cmp.Or(int(c.w), p.bounds().Dx()), cmp.Or(int(c.h), p.bounds().Dy()))
	from, to := size.Add(image.Pt(int(c.X), int(c.Y))), size.Add(image.Pt(int(c.x), int(c.y)))
	if !from.In(p.bounds()) || !to.In(p.bounds()) || src == dst && from.Overlaps(to) {
		return errRectangle
	}
	cost := 2 * 4 * to.Dx() * to.Dy()
	if dst.key != 0 {
		cost += p.frameBytes()
	}
	if !s.work.spend(cost) {
		return errBusy
	}
	paint(dst.edit(), to, src.pixels, from.Min, c.C == 1)
	return ""
}

// control runs a=a.
func (p *picture) control(c *command) {
	if f := p.frame(c.r); f != nil {
		f.setGap(c.z)
	}
	if p.frame(c.c) != nil {
		p.current, p.shownAt = int(c.c)-1, time.Time{}
	}
	if c.s >= 1 && c.s <= 3 {
		if p.state == stopped {
			p.shownAt = time.Time{}
		}
		p.state, p.played = playState(c.s-1), 0
	}
	if c.v != 0 {
		p.loops = int(c.v) - 1
	}
}

// deleteFrame removes one of several frames: the first by default, the last if
// the number is too high.
func (p *picture) deleteFrame(number uint32) {
	i := min(max(int(number), 1), len(p.frames)) - 1
	p.frames = slices.Delete(p.frames, i, i+1)
	p.claim.Resize(p.bytes())
	if p.current > i || p.current == len(p.frames) {
		p.current--
	}
}

// animate moves to the next frame if that is due, and returns when the one after
// is, or zero. It never skips frames to catch up: out of view, an animation rests.
func (p *picture) animate(now time.Time) time.Time {
	if p.shownAt.IsZero() {
		p.shownAt = now
	}
	next, wraps, ok := p.nextFrame()
	if !ok {
		return time.Time{}
	}
	due := p.shownAt.Add(p.gap())
	if now.Before(due) {
		return due
	}
	if wraps {
		p.played++
	}
	p.current, p.shownAt = next, due
	if !now.Before(due.Add(p.gap())) {
		p.shownAt = now
	}
	if _, _, ok := p.nextFrame(); !ok {
		return time.Time{}
	}
	return p.shownAt.Add(p.gap())
}

func (p *picture) gap() time.Duration {
	gap := time.Duration(p.frames[p.current].gap) * time.Millisecond
	if gap == 0 {
		return 0
	}
	return max(gap, minGap)
}

// nextFrame returns the next frame that has a gap, and whether a loop ends on the way.
func (p *picture) nextFrame() (next int, wraps, ok bool) {
	if p.state == stopped {
		return 0, false, false
	}
	for step := 1; step < len(p.frames); step++ {
		next, wraps = (p.current+step)%len(p.frames), p.current+step >= len(p.frames)
		if wraps && (p.state == loading || p.loops != 0 && p.played+1 >= p.loops) {
			break
		}
		if p.frames[next].gap > 0 {
			return next, wraps, true
		}
	}
	return 0, false, false
}
