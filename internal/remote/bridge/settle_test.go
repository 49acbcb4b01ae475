package bridge

import (
	"os"
	"path/filepath"
	"testing"

	"boringterminal/internal/paths"
)

func TestMachinesWithOneHomeKeepApart(t *testing.T) {
	usual := paths.In(t.TempDir())
	if err := os.WriteFile(usual.ConfigFile(), []byte("shared"), 0o600); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if first, err := foldersOf("first", usual); err != nil || first != usual {
			t.Errorf("the first has %+v: %v", first, err)
		}
		second, err := foldersOf("second", usual)
		config, _ := os.ReadFile(second.ConfigFile())
		if err != nil || second.LockFile() == usual.LockFile() || second.Socket() == usual.Socket() || string(config) != "shared" {
			t.Errorf("the second has %+v, with the config %q: %v", second, config, err)
		}
	}
}

func TestTheSocketOutlastsALogout(t *testing.T) {
	home, runtime := t.TempDir(), t.TempDir()
	for name, value := range map[string]string{
		"HOME": home, "XDG_RUNTIME_DIR": runtime, "XDG_STATE_HOME": "", "SSH_AUTH_SOCK": "", "PATH": "", paths.EnvDir: "", paths.EnvLasting: "",
	} {
		t.Setenv(name, value)
	}
	dirs, err := settle()
	service, _ := paths.Find() // as a service that inherits this environment would
	if err != nil || service != dirs || filepath.Dir(dirs.Socket()) != dirs.State || os.Getenv("XDG_RUNTIME_DIR") != runtime {
		t.Errorf("the bridge has %+v and its service %+v: %v", dirs, service, err)
	}
}
