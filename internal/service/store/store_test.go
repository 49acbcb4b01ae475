package store

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"boringterminal/internal/paths"
	"boringterminal/internal/vt"
	"boringterminal/internal/vt/grid"
)

var sample = List{NextID: 9, Windows: []byte(`{"groups":[]}`), Sessions: []Entry{
	{ID: 7, Name: "deploy", Cwd: "/srv/app", Cols: 120, Rows: 40},
	{ID: 2, Cwd: "/caf\xe9", Cols: 80, Rows: 24},
}}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Each folder in testdata was written by the release that introduced its format, and never changes.
func TestEveryFormatStillOpens(t *testing.T) {
	for format := 1; format <= Format; format++ {
		dir := t.TempDir()
		must(t, os.CopyFS(dir, os.DirFS(fmt.Sprint("testdata/format", format))))
		s := New(dir)
		if list, err := s.LoadList(); err != nil || !reflect.DeepEqual(list, sample) {
			t.Errorf("format %d: list %+v, %v", format, list, err)
		}
		term := vt.New(80, 24, vt.Options{Scrollback: 100})
		if err := s.LoadScrollback(7, term.LoadTranscript); err != nil || term.Contents(true) != "$ make\n失敗 👍🏽 and a wrapped line\n" {
			t.Fatalf("format %d: text %q, %v", format, term.Contents(true), err)
		}
		cell := term.Line(1).Reader()
		if !cell.Next() || cell.Fg != grid.Indexed(1) || cell.Attrs != grid.Bold || cell.Link.URI() != "https://example.com/" {
			t.Errorf("format %d: the first cell has %+v", format, cell.Pen)
		}
		if s.NextID() != 9 {
			t.Errorf("format %d: next id %d", format, s.NextID())
		}
	}
}

func TestSaveAndLoad(t *testing.T) {
	dir := t.TempDir()
	s, lines := New(dir), []byte("a transcript")
	if HasSaved(paths.In(dir)) {
		t.Error("an empty folder has saved sessions")
	}
	must(t, s.SaveList(sample))
	must(t, s.SaveScrollback(7, lines))
	must(t, s.SaveScrollback(2, lines))
	must(t, ReserveID(s.dir, 41))
	for _, name := range []string{listName, nextIDName, scrollbackDir + "/7"} {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s is not private: %v, %v", name, info, err)
		}
	}
	if list, err := s.LoadList(); err != nil || !reflect.DeepEqual(list, sample) || !HasSaved(paths.In(dir)) || s.NextID() != 42 {
		t.Errorf("list %+v, %v; next id %d", list, err, s.NextID())
	}
	s.PruneScrollback(func(id uint64) bool { return id == 7 })
	for id, want := range map[uint64][]byte{7: lines, 2: nil} {
		var got []byte
		if err := s.LoadScrollback(id, func(transcript []byte) error { got = transcript; return nil }); err != nil || !bytes.Equal(got, want) {
			t.Errorf("session %d has %q, %v", id, got, err)
		}
	}
	err := s.LoadScrollback(7, vt.New(80, 24, vt.Options{}).LoadTranscript)
	s.PruneScrollback(func(uint64) bool { return false })
	if kept, _ := filepath.Glob(filepath.Join(dir, scrollbackDir, "7.damaged-*")); err == nil || len(kept) != 1 {
		t.Errorf("a transcript that does not load gave %v, and left %q", err, kept)
	}
}

func TestUnreadableListIsSetAsideWithItsScrollback(t *testing.T) {
	for content, kind := range map[string]string{
		`{"format": 1, "sessions": [{"id": 1}`:              "damaged",
		`{"format": 1, "sessions": [{"id": 1}, {"id": 1}]}`: "damaged",
		`{"sessions": []}`:                                  "damaged",
		``:                                                  "damaged",
		`{"format": 99, "sessions": "of another type"}`: "newer",
	} {
		dir := t.TempDir()
		s := New(dir)
		for range 2 { // the second must not overwrite the first
			must(t, s.SaveScrollback(1, nil))
			must(t, os.WriteFile(filepath.Join(dir, listName), []byte(content), 0o600))
			if _, err := s.LoadList(); err == nil || !strings.Contains(err.Error(), listName+"."+kind) {
				t.Errorf("%q: got %v", content, err)
			}
			s.PruneScrollback(func(uint64) bool { return false })
			must(t, s.SaveList(sample))
		}
		lists, _ := filepath.Glob(filepath.Join(dir, listName+"."+kind+"-*"))
		texts, _ := filepath.Glob(filepath.Join(dir, scrollbackDir+"."+kind+"-*", "1"))
		if len(lists) != 2 || len(texts) != 2 {
			t.Fatalf("%q: kept %q and %q", content, lists, texts)
		}
		if kept, _ := os.ReadFile(lists[0]); string(kept) != content {
			t.Errorf("%q became %q", content, kept)
		}
	}
}

func TestAnyDamageToScrollbackIsNoticed(t *testing.T) {
	data := encodeScrollback([]byte("a transcript"))
	for i := range data {
		flipped := bytes.Clone(data)
		flipped[i] ^= 0x10
		for _, damaged := range [][]byte{flipped, data[:i]} {
			if _, err := decodeScrollback(damaged); err == nil {
				t.Errorf("accepted %q", damaged)
			}
		}
	}
}

func FuzzSavedState(f *testing.F) {
	for _, name := range []string{listName, scrollbackDir + "/7"} {
		data, err := os.ReadFile("testdata/format1/" + name)
		must(f, err)
		f.Add(data)
		if transcript, err := decodeScrollback(data); err == nil {
			f.Add(transcript)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if list, err := decodeList(data); err == nil {
			for _, entry := range list.Sessions {
				if entry.ID == 0 || entry.ID >= list.NextID {
					t.Fatalf("id %d with next id %d", entry.ID, list.NextID)
				}
			}
			first, _ := encodeList(list)
			again, err := decodeList(first)
			if second, _ := encodeList(again); err != nil || !bytes.Equal(first, second) {
				t.Fatalf("%s became %s (%v)", first, second, err)
			}
		}
		if transcript, err := decodeScrollback(data); err == nil && !bytes.Equal(encodeScrollback(transcript), data) {
			t.Fatalf("accepted %q, which is not how it would be written", data)
		}
		// No mutation gets past the checksum, so the data also stands for what is behind it.
		term := vt.New(20, 5, vt.Options{Scrollback: 100})
		if term.LoadTranscript(data) != nil {
			return
		}
		for n := term.First(); n < term.End(); n++ {
			if line, err := grid.ParseLine(term.Line(n)); err != nil || line.Cols() > 20 {
				t.Fatalf("line %d is %q (%v)", n, term.Line(n), err)
			}
		}
		if err := vt.New(20, 5, vt.Options{}).LoadTranscript(term.AppendTranscript(nil, 200)); err != nil {
			t.Fatalf("what was loaded cannot be saved and loaded again: %v", err)
		}
	})
}
