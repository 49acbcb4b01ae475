package font

// cacheBytes bounds each of a cache's two generations. It holds some 15,000
// Chinese characters at the default size, or 4,000 on a dense display.
const cacheBytes = 4 << 20

// entryBytes is roughly what a glyph costs besides its pixels and its key.
const entryBytes = 96

// A cache keeps the glyphs in recent use. When the young generation is full it
// becomes the old one, whose glyphs are dropped unless they are asked for again
// before that next happens. The zero value is empty.
type cache struct {
	young, old map[string]*Glyph
	bytes      int // in young
}

func (c *cache) get(key []byte) *Glyph {
	if g := c.young[string(key)]; g != nil {
		return g
	}
	g := c.old[string(key)]
	if g != nil {
		c.put(string(key), g)
	}
	return g
}

func (c *cache) put(key string, g *Glyph) {
	size := len(key) + len(g.Pix) + entryBytes
	if c.young == nil || c.bytes+size > cacheBytes {
		c.young, c.old, c.bytes = map[string]*Glyph{}, c.young, 0
	}
	c.young[key] = g
	c.bytes += size
}
