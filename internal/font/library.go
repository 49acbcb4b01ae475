// Package font turns clusters into bitmaps that fit a terminal's cells.
//
// A glyph comes from one of three places. Box, block, Braille and Powerline
// characters are drawn to the cell's exact size (package boxes). Characters of
// the main family are rasterised on the spot. Everything else, which may need
// the system's fonts to be scanned, a large file to be read or a sequence to be
// shaped, is left to a background goroutine that starts with the first such
// cluster; until it answers, the glyph is missing and drawing goes on.
//
// With ligatures or features, runs of the main family's characters are shaped on the spot as well.
//
// A Library and its Faces belong to one goroutine.
package font

import (
	"fmt"
	"sync"
	"time"

	"github.com/go-text/typesetting/harfbuzz"
)

// Options configure a Library.
type Options struct {
	// Family names an installed family. Empty means the embedded JetBrains Mono.
	Family string
	// Ligatures has the family join characters as it likes.
	Ligatures bool
	Features  []Feature
	// LineHeight scales the height of the family's cells. Zero means 1.
	LineHeight float64
	// Wake, if set, is called from another goroutine when late glyphs are ready
	// to Collect, or the Library has become Stale. It must not block.
	Wake func()
}

// A Library holds the fonts and the glyphs drawn from them, at every size.
type Library struct {
	embedded   *family
	configured func() (*family, error)
	lineHeight float64
	features   []harfbuzz.Feature
	cache      cache
	runs       runs
	watch      *watch
	late       *lateGlyphs
	collected  uint64
	key        []byte // scratch for cache keys
}

// scanPatience is above a first scan of thousands of fonts. One that takes longer is stuck on a dead mount.
const scanPatience = 10 * time.Second

// Open returns at once. A configured family is looked for in the background,
// and the first call of Face or Err waits for the answer, up to scanPatience.
func Open(options Options) *Library {
	return open(options, system.refresh)
}

func open(options Options, refresh func() []systemFont) *Library {
	installed := sync.OnceValue(refresh)
	w := &watch{installed: installed, refresh: refresh, delay: watchDelay, wake: options.Wake}
	lacks := func() { w.lacking.Store(true) }
	l := &Library{embedded: embeddedFamily(), lineHeight: options.LineHeight, watch: w, late: newLateGlyphs(installed, lacks, options.Wake)}
	l.features = shapingFeatures(options)
	if options.Family == "" || sameFamily(options.Family, embeddedName) {
		l.configured = func() (*family, error) { return l.embedded, nil }
		return l
	}
	l.configured = sync.OnceValues(func() (*family, error) {
		found, err := awaitFamily(options.Family, installed, scanPatience)
		if err != nil {
			lacks()
			return l.embedded, err
		}
		if l.features != nil {
			found[0].shaper() // which takes a large font a while
		}
		return found, nil
	})
	go l.configured() //nolint:errcheck // Err reports it
	return l
}

func awaitFamily(name string, installed func() []systemFont, patience time.Duration) (*family, error) {
	var found *family
	done := make(chan error, 1)
	go func() {
		var err error
		found, err = findFamily(name, installed())
		done <- err
	}()
	select {
	case err := <-done:
		return found, err
	case <-time.After(patience):
		return nil, fmt.Errorf("font family %q: the font folders did not answer within %v", name, patience)
	}
}

// Err says why the embedded family stands in for the configured one, if it does.
func (l *Library) Err() error {
	_, err := l.configured()
	return err
}

// Stale reports that fonts have been installed while this Library lacked its family or
// a glyph. A new one would find them.
func (l *Library) Stale() bool { return l.watch.stale.Load() }

// Face returns the configured family with an em of so many pixels.
func (l *Library) Face(pixels float64) *Face {
	family, err := l.configured()
	face := newFace(l, family, pixels, l.lineHeight)
	if err == nil { // else they were chosen for another font
		face.features = l.features
	}
	return face
}

// EmbeddedFace is like Face for the embedded family, whatever is configured.
func (l *Library) EmbeddedFace(pixels float64) *Face {
	return newFace(l, l.embedded, pixels, 1)
}

// Collect takes in the late glyphs that are ready, and returns how many have come in all. When that
// has grown, text that lacked a glyph should be drawn again, in each window that shares the Library.
func (l *Library) Collect() uint64 {
	for _, d := range l.late.collect() {
		l.cache.put(d.key, d.glyph)
		l.collected++
	}
	l.watch.drawn()
	return l.collected
}

// Close stops the background work. Wake is not called after it returns.
func (l *Library) Close() {
	l.late.close()
	l.watch.close()
}
