// Package pace decides when the window may draw.
//
// A picture is drawn at once after quiet and after input. Only a steady stream
// of them is held back, because where drawing is done on the CPU each picture's
// time is taken from the programs that are printing.
package pace

import "time"

const (
	// burst pictures in a row are drawn without waiting: an echo, a result and a prompt.
	burst = 3
	// share is the part of the time, as its inverse, that drawing may take in a flood.
	share = 16
	// slowest keeps a flood moving, at a little over 25 pictures a second, however costly they are.
	slowest = 38 * time.Millisecond
	// quiet is the pause that ends a flood.
	quiet = 2 * slowest
)

// A Pacer remembers the last pictures.
type Pacer struct {
	// Refresh is the display's period; nothing is gained by drawing faster.
	Refresh time.Duration

	start, end time.Time     // of the last picture
	cost       time.Duration // a moving average
	run        int           // pictures since quiet or input
	steeredAt  time.Time
}

// Input notes that the user has done something, whose result must not wait.
func (p *Pacer) Input() { p.run = 0 }

// Steer notes input that comes as a stream, from a wheel or a drag. While it lasts, pictures
// keep up with the display whatever they cost, but do not follow each event of a fast mouse.
func (p *Pacer) Steer(now time.Time) { p.steeredAt = now }

func (p *Pacer) steered() bool { return p.start.Sub(p.steeredAt) < quiet }

// Flooding reports whether pictures are being held back.
func (p *Pacer) Flooding(now time.Time) bool {
	return p.run >= burst && now.Sub(p.end) < quiet && !p.steered()
}

// Due returns the earliest time for the next picture.
func (p *Pacer) Due() time.Time {
	switch {
	case p.run < burst:
		return time.Time{}
	case p.steered(): // a whole period would miss every event that comes a little early
		return p.start.Add(p.Refresh / 2)
	}
	return p.start.Add(min(max(share*p.cost, p.Refresh), slowest))
}

// Drew notes a picture that changed the screen.
func (p *Pacer) Drew(start, end time.Time) {
	if start.Sub(p.end) >= quiet {
		p.run = 0
	}
	p.start, p.end, p.run = start, end, p.run+1
	p.cost += (end.Sub(start) - p.cost) / 4
}
