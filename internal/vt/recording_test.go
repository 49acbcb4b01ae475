package vt

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the goldens in testdata; read them before committing")

// Each testdata/NAME.vt is what a real program printed at 80x24, and NAME.txt is the screen that it leaves.
func TestRecordings(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.vt")
	if len(paths) == 0 {
		t.Fatal("no recordings")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		term := New(80, 24, options(nil))
		for i := range data { // saving and restoring must change nothing, wherever it falls
			if term.feed(data[i : i+1]); i%97 == 0 {
				if term, err = Restore(term.snapshotBytes(), options(nil)); err != nil {
					t.Fatalf("%s at %d: %v", path, i, err)
				}
			}
		}
		whole := New(80, 24, options(nil))
		whole.feed(data)
		expect(t, path+" in one piece", describe(whole), describe(term))

		got := fmt.Sprintf("cursor %s\n", cursorText(term))
		for n := term.Top(); n < term.End(); n++ {
			got += "|" + term.Line(n).String() + "\n"
		}
		golden := strings.TrimSuffix(path, ".vt") + ".txt"
		if *update {
			err = os.WriteFile(golden, []byte(got), 0o644)
		}
		if want, _ := os.ReadFile(golden); err != nil || got != string(want) {
			t.Errorf("%s (%v) leaves\n%s", path, err, got)
		}
	}
}
