package config

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestWatchSurvivesEveryWayToSave(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "not", "yet", "config")
	linked := filepath.Join(dir, "dotfiles", "terminal")
	loaded := make(chan int, 1000)
	watch, err := Open(path).Watch(func() {
		c, _ := Load(path)
		loaded <- c.Scrollback
	})
	if err != nil {
		t.Fatal(err)
	}
	defer watch.Close()

	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	expect := func(what string, want int) {
		t.Helper()
		for deadline := time.After(30 * time.Second); ; {
			select {
			case got := <-loaded:
				if got == want {
					return
				}
			case <-deadline:
				t.Fatalf("no reload after %s", what)
			}
		}
	}
	lines := 0
	save := func(what, file string, byRename bool) {
		t.Helper()
		lines++
		if text := fmt.Sprint("scrollback = ", lines); byRename {
			write(t, file+".tmp", text)
			must(os.Rename(file+".tmp", file))
		} else {
			write(t, file, text)
		}
		expect(what, lines)
	}

	save("making the folders", path, false)
	save("a write", path, false)
	save("a rename", path, true)
	save("a second rename", path, true)
	must(os.RemoveAll(filepath.Join(dir, "not")))
	expect("removing the folders", Default().Scrollback)
	save("making the folders again", path, false)

	write(t, linked, "scrollback = 99")
	must(os.Remove(path))
	must(os.Symlink("../../dotfiles/terminal", path))
	expect("linking", 99)
	save("a write to the link's target", linked, false)
	save("a rename onto the link's target", linked, true)
}
