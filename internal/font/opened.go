package font

import (
	"slices"

	gotext "github.com/go-text/typesetting/font"
)

const (
	// maxOpenBytes holds a colour emoji font and two CJK ones, all with their shapers.
	maxOpenBytes = 96 << 20
	// maxOpenFonts bounds descriptors.
	maxOpenFonts = 24
)

// openFonts are the fallback fonts in recent use, the most recent last. The zero value is empty.
type openFonts struct{ fonts []openFont }

type openFont struct {
	*typeface
	location gotext.FontID
	weight   Style // matters only in a variable font; otherwise one copy serves every style
}

// get returns nil if the font's file has gone. The typeface is valid until the next call.
func (o *openFonts) get(location gotext.FontID, style Style) *typeface {
	f := openFont{location: location, weight: style & Bold}
	i := slices.IndexFunc(o.fonts, func(open openFont) bool {
		return open.location == location && (open.weight == f.weight || !open.traits().variable)
	})
	if i >= 0 {
		f = o.fonts[i]
		o.fonts = slices.Delete(o.fonts, i, i+1)
	} else if f.typeface, _ = openTypeface(location, f.weight); f.typeface == nil {
		return nil
	}
	o.fonts = append(o.fonts, f)
	o.trim()
	return f.typeface
}

// trim closes fonts until the limits hold or one is left. A font grows as it is used, so this follows a use too.
func (o *openFonts) trim() {
	for len(o.fonts) > 1 && (len(o.fonts) > maxOpenFonts || o.bytes() > maxOpenBytes) {
		o.closeOldest()
	}
}

func (o *openFonts) bytes() (total int64) {
	for _, f := range o.fonts {
		total += f.bytes.Load()
	}
	return total
}

func (o *openFonts) closeOldest() {
	o.fonts[0].file.Close()
	o.fonts = slices.Delete(o.fonts, 0, 1)
}

func (o *openFonts) closeAll() {
	for len(o.fonts) > 0 {
		o.closeOldest()
	}
}
