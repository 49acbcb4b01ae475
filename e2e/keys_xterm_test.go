//go:build linux

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"

	"boringterminal/internal/action"
	"boringterminal/internal/testbed"
)

// endOfChord is what F9 sends. It follows each chord, after a space that finishes any dead key.
const endOfChord = "\x1b[20~"

// everyChord returns the keys of a PC keyboard, each with the modifiers that choose a symbol or make a command.
func everyChord() []chord {
	span := func(first, last byte) (places []byte) {
		for place := first; place <= last; place++ {
			places = append(places, place)
		}
		return places
	}
	main := slices.Concat(span(10, 36), span(38, 49), span(52, 61), []byte{placeSpace, 94, 97, 132})
	keypad := append(span(79, 91), 63, 104, 106)

	var chords []chord
	add := func(places []byte, held ...chord) {
		for _, modifiers := range held {
			for _, place := range places {
				chords = append(chords, append(slices.Clone(modifiers), place))
			}
		}
	}
	add(main, nil, chord{placeShift}, chord{placeCtrl}, chord{placeCtrl, placeShift}, chord{placeAlt}, chord{placeAlt, placeShift},
		chord{placeAltGr}, chord{placeAltGr, placeShift}, chord{placeCtrl, placeAltGr}, chord{placeAlt, placeAltGr})
	// This is Neo's third layer, where Tab starts a Compose sequence that a space does not finish.
	add(slices.DeleteFunc(main, func(place byte) bool { return place == placeTab }), chord{placeBackslash}, chord{placeCtrl, placeBackslash})
	for range 2 { // Num Lock is off, and then on. Alt is left out: xterm drops it on the keypad, and we do not.
		add(keypad, nil, chord{placeShift}, chord{placeCtrl})
		chords = append(chords, chord{placeNumLock})
	}
	return chords
}

// startXterm runs a real xterm that records its input in a file, on a display of its own.
func (d *desk) startXterm(file string) *testbed.Display {
	display := testbed.NewDisplay(d.t, testbed.DisplayOptions{Width: 640, Height: 480})
	cmd := display.Command("xterm", "-xrm", "*metaSendsEscape: true", "-xrm", "*backarrowKey: false",
		"-xrm", "*omitTranslation: fullscreen,scroll-lock,shift-fonts,select,paging",
		"-e", "sh", "-c", "stty raw -echo; printf ready >$0.ready; exec cat >$0", file)
	cmd.Dir = d.Home
	w := display.Window(testbed.Start(d.t, cmd))
	w.Focus()
	w.Click(d.cell)
	testbed.Await(d.t, "xterm", "ready", func() string { return d.file(file + ".ready") })
	return display
}

func isCyrillic(r rune) bool { return unicode.Is(unicode.Cyrillic, r) }

func TestEveryLayoutTypesAsInXterm(t *testing.T) {
	d := newDesk(t)
	var config strings.Builder
	for _, a := range action.All() {
		fmt.Fprintf(&config, "key-%s = none\n", a.ID)
	}
	d.WriteConfig(config.String())
	d.record("")
	displays := map[string]*testbed.Display{"received": d.display, "xterm": d.startXterm("xterm")}

	chords := everyChord()
	var script []chord
	for _, c := range chords {
		script = append(script, c, chord{placeSpace}, chord{placeF9})
	}
	for round, layout := range []string{"us", "de", "fr", "de neo", "us dvorak", "es", "jp", "ru", "us,de", "de,ru"} {
		var typing sync.WaitGroup
		for _, display := range displays {
			k := newKeyboard(t, display, layout)
			if strings.Contains(layout, ",") {
				k.press(chord{placeNextGroup})
			}
			typing.Go(func() { k.press(script...) })
		}
		typing.Wait()
		sent := map[string][]string{}
		for file := range displays {
			testbed.Await(t, layout+": the chords in "+file, (round+1)*len(chords), func() int { return strings.Count(d.file(file), endOfChord) })
			sent[file] = strings.Split(d.file(file), endOfChord)[round*len(chords):]
		}
		for i, c := range chords {
			ours, theirs := sent["received"][i], sent["xterm"][i]
			// With no Latin layout, xterm cannot type Ctrl+C. We send the control code of the key's place.
			byPlace := layout == "ru" && c[0] == placeCtrl && strings.ContainsFunc(theirs, isCyrillic) && !strings.ContainsFunc(ours, isCyrillic) && len(ours) == len(theirs)-1
			if ours != theirs && !byPlace {
				t.Errorf("%s: keycodes %v send %q, and in xterm %q", layout, c, ours, theirs)
			}
		}
	}
}
