package raster

// lanes holds a pixel's four channels in sixteen bits each, so that one
// multiplication scales them all: from the top, alpha, green, red and blue.
type lanes = uint64

const (
	laneMask = 0x00ff_00ff_00ff_00ff
	laneHalf = 0x0080_0080_0080_0080
)

func opaque(r, g, b uint8) uint32 { return 0xff<<24 | uint32(r)<<16 | uint32(g)<<8 | uint32(b) }

func spread(pixel uint32) lanes { return (lanes(pixel) | lanes(pixel)<<24) & laneMask }
func pack(l lanes) uint32       { return uint32(l | l>>24) }

// load reads the four bytes of an RGBA pixel.
func load(p []byte) lanes {
	return lanes(p[3])<<48 | lanes(p[1])<<32 | lanes(p[0])<<16 | lanes(p[2])
}

// div255 divides each lane by 255, rounding.
func div255(l lanes) lanes {
	l += laneHalf
	return (l + l>>8&laneMask) >> 8 & laneMask
}

func scale(l lanes, alpha uint64) lanes { return div255(l * alpha) }

// mix moves a pixel toward a colour.
func mix(pixel uint32, color lanes, alpha uint64) uint32 {
	return pack(div255(spread(pixel)*(0xff-alpha) + color*alpha))
}

// over lays a premultiplied colour over a pixel.
func over(pixel uint32, color lanes) uint32 {
	return pack((scale(spread(pixel), 0xff-color>>48) + color) & laneMask)
}
