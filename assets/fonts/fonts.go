// Package fonts embeds JetBrains Mono 2.242, under the licence in OFL.txt.
package fonts

import _ "embed"

// The four styles, as TrueType files. They must not be modified.
var (
	//go:embed JetBrainsMono-Regular.ttf
	Regular []byte
	//go:embed JetBrainsMono-Bold.ttf
	Bold []byte
	//go:embed JetBrainsMono-Italic.ttf
	Italic []byte
	//go:embed JetBrainsMono-BoldItalic.ttf
	BoldItalic []byte
)
