package localfiles

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"boringterminal/internal/disk"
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
	if f, err := new(Files).Open(m, name); err == nil {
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

func TestAFileOfSeveralPieces(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "large"), strings.Repeat("0123456", pieceSize/3)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	f, err := new(Files).Open(graphics.RegularFile, path)
	must(t, err)
	got, err := io.ReadAll(io.NewSectionReader(f, 5, f.Size()))
	if err != nil || string(got) != text[5:] {
		t.Errorf("read %d of %d bytes, or the wrong ones: %v", len(got), len(text)-5, err)
	}
}

func TestAThousandNamesOnADeadMountAreTriedOnlyAFewTimes(t *testing.T) {
	var fs Files
	var tried atomic.Int32
	for i := range 1000 {
		path := fmt.Sprintf("/net/home/%d/%d/image.png", i/100, i/10)
		_, err := fs.wait(path, func() (piece, error) {
			if tried.Add(1) > 1 { // only the first is given the disk's whole patience
				<-t.Context().Done()
			}
			return piece{}, disk.Hung(path)
		})
		fs.Renew()
		if !errors.Is(err, disk.ErrHung) {
			t.Fatalf("%s gave %v", path, err)
		}
	}
	if tried.Load() > 3 || fs.avoided != "/net/home" {
		t.Errorf("the mount was tried %d times, and %q is avoided", tried.Load(), fs.avoided)
	}
	fs.avoidUntil = time.Now()
	_, err := fs.wait("/net/home/image.png", func() (piece, error) { return piece{}, nil })
	must(t, err)
}

func TestASlowDiskUsesUpTheAllowance(t *testing.T) {
	fs := Files{waited: allowance}
	if _, err := fs.Open(graphics.RegularFile, "/etc/passwd"); !errors.Is(err, errOutOfTime) {
		t.Errorf("with no time left, opening gave %v", err)
	}
	fs.Renew()
	if _, err := fs.Open(graphics.RegularFile, "/etc/passwd"); err != nil || fs.Waited() == 0 {
		t.Errorf("with the allowance renewed, opening gave %v after %v", err, fs.Waited())
	}
}
