package paths

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestStandardFolders(t *testing.T) {
	const mac = "/h/Library/Application Support/boringterminal"
	tests := []struct {
		goos string
		env  map[string]string
		want Dirs
	}{
		{"darwin", map[string]string{"XDG_STATE_HOME": "/s"}, Dirs{Runtime: mac, State: mac, Config: mac}},
		{"linux", map[string]string{"XDG_CONFIG_HOME": "relative"},
			Dirs{Runtime: "/h/.local/state/boringterminal", State: "/h/.local/state/boringterminal", Config: "/h/.config/boringterminal"}},
		{"linux", map[string]string{"XDG_RUNTIME_DIR": "/r", "XDG_STATE_HOME": "/s", "XDG_CONFIG_HOME": "/c"},
			Dirs{Runtime: "/r/boringterminal", State: "/s/boringterminal", Config: "/c/boringterminal"}},
	}
	for _, test := range tests {
		if got := standard(test.goos, "/h", func(name string) string { return test.env[name] }); got != test.want {
			t.Errorf("%s %v: got %+v, want %+v", test.goos, test.env, got, test.want)
		}
	}
}

func TestRelativeFolderIsPassedOnAbsolute(t *testing.T) {
	t.Chdir("/")
	t.Setenv(EnvDir, "some/where")
	dirs, err := Find()
	if err != nil || dirs != In("/some/where") {
		t.Fatalf("got %+v, %v", dirs, err)
	}
	got := dirs.Environ([]string{EnvDir + "=some/where", "A=b"})
	if want := []string{"A=b", EnvDir + "=/some/where"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMakePrivate(t *testing.T) {
	dir := t.TempDir()
	if err := errors.Join(os.Chmod(dir, 0o755), MakePrivate(dir)); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(dir); info.Mode().Perm() != 0o700 {
		t.Errorf("mode %v, want 0700", info.Mode())
	}
	if _, err := ownedBy(dir, os.Geteuid()+1); err == nil || !strings.Contains(err.Error(), "another user") {
		t.Errorf("another user's folder gave %v", err)
	}
	if err := os.Chmod(dir, 0o777|os.ModeSticky); err != nil {
		t.Fatal(err)
	}
	err := MakePrivate(dir)
	if info, _ := os.Stat(dir); err == nil || info.Mode().Perm() != 0o777 {
		t.Errorf("a shared folder gave %v and has mode %v", err, info.Mode())
	}
}

func TestLongSocketPath(t *testing.T) {
	dir := filepath.Join(t.TempDir(), strings.Repeat("long", 50))
	if err := MakePrivate(dir); err != nil {
		t.Fatal(err)
	}
	var used string
	err := WithSocketAddress(In(dir).Socket(), func(address string) error {
		used = address
		listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: address})
		if err == nil {
			listener.SetUnlinkOnClose(false)
			listener.Close()
		}
		return err
	})
	if info, statErr := os.Stat(In(dir).Socket()); err != nil || statErr != nil || info.Mode()&os.ModeSocket == 0 {
		t.Errorf("no socket in the long folder: %v, %v", err, statErr)
	}
	if _, err := os.Lstat(filepath.Dir(used)); err == nil {
		t.Errorf("the link %s was left behind", used)
	}
}

func TestLock(t *testing.T) {
	dirs := In(t.TempDir())
	lock, err := dirs.Lock()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := dirs.Lock(); !errors.Is(err, ErrLocked) {
		t.Errorf("a second lock gave %v", err)
	}
	if holder, held := dirs.Holder(); !held || holder != (Holder{os.Getpid(), dirs.Socket()}) {
		t.Errorf("holder %+v, %v", holder, held)
	}
	lock.Close()
	if _, held := dirs.Holder(); held {
		t.Error("the lock outlived its file")
	}
}
