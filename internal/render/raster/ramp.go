package raster

// rampAfter is how many glyphs running must share colours to earn a table,
// which costs about as much as three glyphs to fill.
const rampAfter = 12

// A pairing is a text colour and the pixel under it.
type pairing struct {
	color lanes
	alpha uint64
	under uint32
}

// A ramp is a table of every blend of one pairing, for runs of plain text.
type ramp struct {
	filled, last pairing
	repeats      int // of last
	pixels       [256]uint32
}

// prepare returns the pixel over which the table gives p's colour, or else
// zero, which no pixel is, since all are opaque.
func (r *ramp) prepare(p pairing) uint32 {
	if p != r.last {
		r.last, r.repeats = p, 0
	}
	if r.repeats++; r.repeats == rampAfter && p != r.filled {
		r.filled = p
		for coverage := range r.pixels {
			r.pixels[coverage] = mix(p.under, p.color, covered(byte(coverage), p.alpha))
		}
	}
	if p.color != r.filled.color || p.alpha != r.filled.alpha {
		return 0
	}
	return r.filled.under
}

// covered returns the alpha of a partly covered pixel.
func covered(coverage byte, alpha uint64) uint64 { return (uint64(coverage)*alpha + 0xff) >> 8 }
