package themefile

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"boringterminal/internal/theme"
	"boringterminal/internal/vt/grid"
)

const (
	ghostty = `palette = 1=#aa0011
palette = 9=ff0022
palette = 200=#123456
background = 101820
foreground = #eeeeee
cursor-color = #00ff00
cursor-text = cell-background
selection-background = #304050
selection-foreground = #000000
`
	kitty = `# vim:ft=kitty
## name: Sample
foreground	#EEE
background    #101820 # dusk
background_opacity 0.9
cursor green
cursor_text_color background
selection_background #30405026
color1 #aa0011# red
color9 rgb:ff/00/22
color200 #123456
mark1_background #ffffff
`
	alacritty = `[font]
size = 11
[colors.primary]
background = '#101820'
foreground = "0xEEEEEE" # text
dim_foreground = "#777777"
[colors]
cursor = { text = "CellBackground", cursor = "#00ff00" }
selection.background = "#304050"
[colors.normal]
red = "#aa0011"
[colors.bright]
red = "#ff0022"
[colors.dim]
red = "#550000"
[colors.search.matches]
background = "#ffffff"
[[colors.indexed_colors]]
index = 200
color = "#123456"
`
)

func TestEachFormatReadsTheSame(t *testing.T) {
	rgb := func(value uint32) grid.RGB {
		return grid.RGB{R: uint8(value >> 16), G: uint8(value >> 8), B: uint8(value)}
	}
	want := theme.Colors{
		1: rgb(0xaa0011), 9: rgb(0xff0022), 200: rgb(0x123456),
		theme.Background: rgb(0x101820), theme.Foreground: rgb(0xeeeeee), theme.Cursor: rgb(0x00ff00), theme.Selection: rgb(0x304050),
	}
	for _, text := range []string{ghostty, kitty, alacritty} {
		if got, err := parse(text); err != nil || got.Warning != nil || !maps.Equal(got.Colors, want) {
			t.Errorf("%s gives %v, %v", text, got, err)
		}
	}
}

func TestWhatWeCannotDrawIsLeftToUs(t *testing.T) {
	for line, slot := range map[string]int{"cursor none": theme.Cursor, "cursor-color = cell-foreground": theme.Cursor, "selection_background #ffffff": theme.Selection} {
		got, err := parse(kitty + line)
		if _, set := got.Colors[slot]; set || err != nil || got.Warning != nil {
			t.Errorf("%s gives %v, %v", line, got, err)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "no foreground and background",
		"<html>\nbackground: red\n</html>":  "no foreground and background",
		"\x89PNG\r\n\x1a\n\x00":             "no foreground and background",
		"colors:\n  primary:\n":             "alacritty migrate",
		"[colors.primary]\nbackground = #1": "line 2",
		"background #000\nforeground #12":   `line 2: "#12" is not a colour`,
	} {
		if _, err := parse(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v; want %s", text, err, want)
		}
	}
	if got, err := parse(ghostty + "palette = 2=#gg0000"); err != nil || !strings.Contains(fmt.Sprint(got.Warning), "line 10") || len(got.Colors) != 7 {
		t.Errorf("one bad colour gives %v, %v", got, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{ghostty, kitty, alacritty} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := parse(text)
		for slot := range got.Colors {
			if slot < theme.Selection || slot > 255 {
				t.Fatalf("it sets slot %d", slot)
			}
		}
		if message := fmt.Sprint(err, got.Warning); strings.ContainsAny(message, "\x1b\n") {
			t.Fatalf("the message is %q", message)
		}
	})
}
