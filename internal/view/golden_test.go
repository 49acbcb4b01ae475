package view

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"boringterminal/internal/vt"
)

// goldenSteps are what the first release did before each of the frames in testdata/frames1.json.
var goldenSteps = []func(*rig){
	func(r *rig) {
		r.print("one\n\x1b[1;31mtwo\x1b[m 界e\u0301\n\x1b]8;;https://example.com\alink\x1b]8;;\a $ ")
	},
	func(r *rig) { r.print("x") },
	func(r *rig) { r.print("\n" + numbers(1, 6) + "a line that wraps twice over\n\n") },
	func(r *rig) { r.print("\x1b]4;1;#123456\a\x1b[?1003;2004h\x1b[5 q\x1b[?5h") },
	func(r *rig) { r.drag(Words, Point{}, Point{Row: 1}) },
	func(r *rig) { r.view.Do(Command{Op: Search, Query: "two"}) },
	func(r *rig) { r.term.Resize(7, 3) },
	func(r *rig) { r.view.Typed(); r.print("\x1b[?1049hfull") },
}

func TestTheFirstReleasesFrames(t *testing.T) {
	var golden [][]byte
	data, err := os.ReadFile("testdata/frames1.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &golden); err != nil {
		t.Fatal(err)
	}
	old, current := newRig(t, 12, 4, ""), newRig(t, 12, 4, "")
	old.view.UseFirstFormat()
	old.view.Forget()
	for i, step := range goldenSteps {
		step(old)
		step(current)
		if got := old.frame().Data; !bytes.Equal(got, golden[i]) {
			t.Errorf("frame %d is %q, want %q", i, got, golden[i])
		}
		current.frame()
		old.screen.Cursor.Default = current.screen.Cursor.Default // which the first format does not carry
		if !reflect.DeepEqual(old.screen, current.screen) {
			t.Errorf("after frame %d the formats give %+v and %+v", i, old.screen, current.screen)
		}
		var copied Screen
		if err := copied.Apply(current.screen.Whole()); err != nil || !reflect.DeepEqual(copied, current.screen) {
			t.Errorf("after frame %d the whole picture gives %+v: %v", i, copied, err)
		}
	}
}

// testdata/snapshot1 is the first release's snapshot of a reported folder, a red image, and half of a green one.
func TestTheFirstReleasesImagesOutlastAnUpgrade(t *testing.T) {
	data, err := os.ReadFile("testdata/snapshot1")
	if err != nil {
		t.Fatal(err)
	}
	if err := vt.CheckSnapshot(data); err != nil {
		t.Fatal(err)
	}
	term, err := vt.Restore(data, vt.Options{})
	if err != nil {
		t.Fatal(err)
	}
	clear(data)
	_, _ = term.Write([]byte("\x1b_Gm=0;AP8A\x1b\\"))
	var pixels []byte
	for _, image := range New(term).Capture(time.Time{}).Images {
		pixels = append(pixels, image.Pixels.Pix...)
	}
	if want := []byte{255, 0, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255}; !slices.Equal(pixels, want) || term.CwdReport().Path != "/src" {
		t.Errorf("the pixels are %v and the folder is %+v", pixels, term.CwdReport())
	}
}
