package font

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func isPrivate(r rune) bool { return 0xe000 <= r && r <= 0xf8ff || r >= 0xf0000 }

// IsIcon reports a picture that has one cell but was designed for two:
// a Nerd Font's private character, or a symbol asked for as an emoji.
func IsIcon(cluster []byte) bool {
	r, n := utf8.DecodeRune(cluster)
	return isPrivate(r) || bytes.ContainsRune(cluster[n:], emojiSelector)
}

// withRoom settles how far a cluster may reach past its cell: an icon into a blank that follows,
// a letter or a symbol a little way, and an icon or a symbol not at all if it has a neighbour.
func withRoom(cluster []byte, style Style) Style {
	r, _ := utf8.DecodeRune(cluster)
	switch {
	case style&Wide != 0, 0x2500 <= r && r <= 0x259f: // box drawing is common, and fills its cell
		return style &^ Roomy
	case IsIcon(cluster):
		if style&Roomy != 0 {
			return style
		}
		return style | confined
	case style&Roomy == 0 && r >= 0x2000 && (unicode.IsSymbol(r) || unicode.IsNumber(r)):
		return style | confined
	}
	return style &^ Roomy
}

// meansTheSame reports whether a fallback font can be trusted with r. A private character is whatever a font
// likes, so in any but a font of terminal icons it would be some other picture.
func (f *systemFont) meansTheSame(r rune) bool {
	const appleLogo = 0xf8ff
	has := func(part string) bool { return strings.Contains(f.Family, part) }
	endsIn := func(suffix string) bool { return strings.HasSuffix(f.Family, suffix) }
	switch {
	case !isPrivate(r), has("nerd"), slices.ContainsFunc([]string{"nf", "nfm", "nfp"}, endsIn):
		return true
	case 0xe0a0 <= r && r <= 0xe0d7:
		return has("powerline")
	case 0xf000 <= r && r <= 0xf2ff:
		return has("fontawesome")
	}
	return r == appleLogo && f.Family == "menlo"
}

// HasIcons reports whether Nerd Font icons can be drawn, by a family or else by an installed font. It waits for the scan.
func HasIcons(family string) bool { return hasIcons(family, system.refresh()) }

func hasIcons(family string, installed []systemFont) bool {
	const gitIcon = 0xe702
	return slices.ContainsFunc(installed, func(f systemFont) bool {
		return f.Runes.Contains(gitIcon) && (f.meansTheSame(gitIcon) || sameFamily(f.Family, family))
	})
}
