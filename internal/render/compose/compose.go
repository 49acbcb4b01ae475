// Package compose finds what changed between two scenes, and turns any region
// of the newer one into quads: rectangles to be blended in order.
//
// A scene is cut into parts (a box, a label, one row of a grid), each with its
// bounds and a hash of all that decides its look. Only the hashes are kept from
// frame to frame, so comparing costs about as much as reading the text once.
package compose

import (
	"hash/maphash"
	"image"

	"boringterminal/internal/font"
	"boringterminal/internal/render/scene"
)

// A Composer follows the scenes of one window. The zero value has seen none.
type Composer struct {
	setting     setting
	parts, last []part
	positions   map[uint64]int // of hashes in last
	damage      damage
	collected   uint64 // late glyphs, by the last scene
	hash        maphash.Hash

	sprites []*scene.Sprite // of all grids, each one's in drawing order
	cells   []cell          // of the row being laid out
	text    []byte          // of those cells
	shaped  []*font.Glyph   // for each of those cells that shaping has changed
	corners map[shape]*font.Glyph
	out     batch
}

// A setting is what every part depends on.
type setting struct {
	size       image.Point
	background scene.Color
	typesetter *Typesetter
}

type part struct {
	hash   uint64
	bounds image.Rectangle
	item   scene.Item
	layer  layer // of a grid
	index  int   // of its row or sprite

	lacking bool // it was drawn without a glyph that was still being found
}

// Invalidate makes the next Update report the whole window.
func (c *Composer) Invalidate() { c.setting = setting{} }

// Update takes the next scene and returns the regions in which it differs from
// the last. They may overlap. The scene must not change, and the regions are
// valid, until Quads has been called for each.
func (c *Composer) Update(s *scene.Scene, t *Typesetter) []image.Rectangle {
	window := image.Rectangle{Max: s.Size}
	c.parts, c.last = c.last[:0], c.parts
	clear(c.sprites)
	c.sprites = c.sprites[:0]
	for _, item := range s.Items {
		switch it := item.(type) {
		case scene.Box:
			c.add(part{hash: hashOf(it), bounds: clipped(it.Rect, it.Clip), item: item}, window)
		case scene.Label:
			c.add(part{hash: hashOf(it), bounds: clipped(it.Rect, it.Clip), item: item}, window)
		case *scene.Grid:
			c.addGrid(it, t.Cell(), window)
		}
	}

	c.damage = c.damage[:0]
	collected := t.fonts.Collect()
	if now := (setting{s.Size, scene.Solid(s.Background), t}); now != c.setting {
		c.setting = now
		c.damage.add(window)
	} else {
		c.compare(collected != c.collected)
	}
	c.collected = collected
	clear(c.last) // let go of the old scene
	return c.damage
}

func (c *Composer) add(p part, window image.Rectangle) {
	if p.bounds = p.bounds.Intersect(window); !p.bounds.Empty() {
		c.parts = append(c.parts, p)
	}
}

// compare damages every part outside a sequence that both scenes share.
// Elsewhere the same things lie in the same order, so the pixels are the same.
func (c *Composer) compare(newGlyphs bool) {
	if c.positions == nil {
		c.positions = map[uint64]int{}
	}
	clear(c.positions)
	for i, old := range c.last {
		if !old.lacking || !newGlyphs {
			c.positions[old.hash] = i
		}
	}
	next := 0 // the first old part not yet accounted for
	skipTo := func(i int) {
		for ; next < i; next++ {
			c.damage.add(c.last[next].bounds)
		}
	}
	for i := range c.parts {
		p := &c.parts[i]
		at, found := c.positions[p.hash]
		if found && next < len(c.last) && c.last[next].hash == p.hash && !c.last[next].lacking {
			at = next // of identical parts, the nearest
		}
		if !found || at < next {
			c.damage.add(p.bounds)
			continue
		}
		skipTo(at)
		p.lacking = c.last[at].lacking
		next++
	}
	skipTo(len(c.last))
}

// Quads returns what covers a region of the last scene given to Update, clipped
// to it. The first quad is opaque and fills it. They are valid until the next call.
func (c *Composer) Quads(region image.Rectangle) []Quad {
	c.out.start(region)
	c.out.fill(region, c.setting.background)
	for i := range c.parts {
		p := &c.parts[i]
		if c.out.clip = p.bounds.Intersect(region); c.out.clip.Empty() {
			continue
		}
		c.out.lacking = false
		switch item := p.item.(type) {
		case scene.Box:
			c.box(item)
		case scene.Label:
			c.label(item)
		case *scene.Grid:
			c.grid(item, p.layer, p.index)
		}
		p.lacking = p.lacking || c.out.lacking
	}
	return c.out.quads
}

// Sprites returns the sprites of the last scene given to Update.
func (c *Composer) Sprites() []*scene.Sprite { return c.sprites }

// The seed is random, so output cannot be crafted to collide and leave stale text.
var seed = maphash.MakeSeed()

func hashOf[T comparable](value T) uint64 { return maphash.Comparable(seed, value) }

func clipped(rect, clip image.Rectangle) image.Rectangle {
	if clip == (image.Rectangle{}) {
		return rect
	}
	return rect.Intersect(clip)
}
