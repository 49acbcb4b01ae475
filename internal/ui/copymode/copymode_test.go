package copymode

import (
	"strings"
	"testing"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/view"
	"boringterminal/internal/vt"
)

// copied presses keys on some text, with no frame in between, and returns what they copy.
func copied(t *testing.T, keys ...input.Key) string {
	term := vt.New(20, 4, vt.Options{Scrollback: 100})
	_, _ = term.Write([]byte(strings.Repeat("old\r\n", 10) + "one two three\r\nfour five\r\n$ "))
	v, p := view.New(term), &pane.Pane{ID: 1}
	var m Mode
	v.Do(m.Begin(p))
	for i, k := range keys {
		intent := m.Key(p, k)
		for _, c := range intent.Commands {
			v.Do(c)
		}
		if intent.Leave != (i == len(keys)-1) {
			t.Fatalf("key %d of %+v: %+v", i, keys, intent)
		}
		if intent.Copy {
			return v.Do(view.Command{Op: view.SelectedText})
		}
	}
	return ""
}

func TestKeys(t *testing.T) {
	for names, want := range map[string]string{
		"k k 0 w v e y":                      "two",
		"2 k ^ v $ enter":                    "one two three",
		"k y y":                              "four five",
		"2 k 2 Y":                            "one two three\nfour five",
		"k y k":                              "one two three\nfour five",
		"2 k 0 y 2 w":                        "one two",
		"g g 1 0 j V v v y y":                "one two three",
		"k 0 ctrl+v k l y":                   "on\nfo",
		"up home shift+right shift+right y":  "fou",
		"up home ctrl+shift+right enter":     "four",
		"ctrl+home space end enter":          "old",
		"x z tab f5 ctrl+r alt+y v k escape": "",
		"ctrl+c":                             "",
	} {
		var keys []input.Key
		for _, name := range strings.Fields(names) {
			k, err := action.ParseKey(name)
			if err != nil {
				t.Fatal(err)
			}
			keys = append(keys, k)
		}
		if got := strings.TrimSuffix(copied(t, keys...), "\n"); got != want {
			t.Errorf("%s copies %q, want %q", names, got, want)
		}
	}
}

func TestARussianLayoutHasViKeys(t *testing.T) {
	up := input.Key{Code: 'л', Base: 'k', Text: "л"}
	shift := input.Key{Code: input.KeyLeftShift, Mods: input.Shift}
	line := input.Key{Code: 'н', Base: 'y', Text: "Н", Mods: input.Shift}
	if got := strings.TrimSpace(copied(t, up, shift, line)); got != "four five" {
		t.Errorf("copied %q", got)
	}
}

func TestTheModeFollowsKeysAtOnceAndThenTheService(t *testing.T) {
	var m Mode
	p := &pane.Pane{ID: 1}
	expect := func(when string, want bool) {
		t.Helper()
		if m.On(p) != want {
			t.Fatalf("%s: on is %v", when, !want)
		}
	}
	m.Begin(p)
	expect("before the first frame", true)
	p.Copying = true
	expect("after it", true)
	p.Copying = false
	expect("after the service ended it", false)
	p.Copying = true
	m.End(p)
	expect("before the last frame", false)
}
