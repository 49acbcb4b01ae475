package localfiles

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"boringterminal/internal/vt/graphics"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// check opens name and reports what it reads, or "refused", and whether path is then gone.
func check(t *testing.T, m graphics.Medium, name, path, want string, wantGone bool) {
	t.Helper()
	got := "refused"
	if f, err := (Files{}).Open(m, name); err == nil {
		data, err := io.ReadAll(io.NewSectionReader(f, 0, f.Size()))
		must(t, err)
		must(t, f.Close())
		got = string(data)
	}
	if _, err := os.Lstat(path); got != want || (err != nil) != wantGone {
		t.Errorf("%c %s: got %q and gone %v, want %q and %v", m, name, got, err != nil, want, wantGone)
	}
}

func TestOpen(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	at := func(name string) string { return filepath.Join(dir, name) }
	plain, marked, link := at("plain"), at("tty-graphics-protocol-1"), at("tty-graphics-protocol-link")
	must(t, os.WriteFile(plain, []byte("a"), 0o600))
	must(t, os.WriteFile(marked, []byte("b"), 0o600))
	must(t, os.Symlink(plain, link))
	must(t, os.Symlink(at("loop"), at("loop")))
	must(t, syscall.Mkfifo(at("tty-graphics-protocol-pipe"), 0o600))

	check(t, graphics.RegularFile, marked, marked, "b", false)
	check(t, graphics.TemporaryFile, marked, marked, "b", true)
	check(t, graphics.TemporaryFile, plain, plain, "a", false)
	check(t, graphics.TemporaryFile, link, plain, "a", false)
	check(t, graphics.SharedMemory, "/../.."+plain, plain, "refused", false)
	for _, name := range []string{"plain", dir, at("loop"), at("tty-graphics-protocol-pipe")} {
		check(t, graphics.TemporaryFile, name, name, "refused", false)
	}
}

func TestPlaces(t *testing.T) {
	for path, want := range map[string]bool{
		"/proc/1/x": true, "/sys/x": true, "/dev/x": true, "/dev/shmx/y": true,
		"/dev/shm/x": false, "/devices/x": false, "/home/proc/x": false,
	} {
		if special(path) != want {
			t.Errorf("special(%q) = %v", path, !want)
		}
	}
	if disposable("/home/tty-graphics-protocol") {
		t.Error("a file outside the temporary folders would be removed")
	}
}
