package install

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestFindingABuild(t *testing.T) {
	other := map[bool]string{true: "linux-arm64", false: "linux-amd64"}[runtime.GOARCH == "amd64"]
	for _, folder := range []string{"bin/hosts", "lib/boringterminal", "Resources/hosts"} {
		root, err := filepath.EvalSymlinks(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		executable, static := root+"/bin/boringterminal", filepath.Join(root, folder, other)
		create(t, executable)
		if _, err := Build(executable, other); err == nil || !strings.Contains(err.Error(), "make hosts") {
			t.Errorf("with none it says %v", err)
		}
		create(t, static)
		for kind, want := range map[string]string{other: static, runtime.GOOS + "-" + runtime.GOARCH: executable, "../../bin/boringterminal": ""} {
			if got, _ := Build(executable, kind); got != want {
				t.Errorf("for %s it finds %q; want %q", kind, got, want)
			}
		}
	}
}

func create(t *testing.T, path string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, nil, 0o700); err != nil {
		t.Fatal(err)
	}
}
