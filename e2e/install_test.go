//go:build linux

package e2e

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

func TestInstallAndPackages(t *testing.T) {
	t.Parallel()
	work := testbed.TempDir(t)
	run := func(t *testing.T, name string, args ...string) string {
		t.Helper()
		return testbed.Output(t, exec.Command(name, args...))
	}
	// The program under test stands in for the one that make would build.
	binary := work + "/boringterminal"
	run(t, "cp", testbed.Binary(t), binary)
	hosts := []string{work + "/hosts/linux-amd64", work + "/hosts/linux-arm64"}
	for _, host := range hosts {
		testbed.WriteFile(t, host, "#!/bin/sh\n", 0o700)
	}
	runMake := func(t *testing.T, args ...string) {
		t.Helper()
		run(t, "make", append([]string{"-C", "..", "BUILD=" + work, "DIST=" + work + "/dist", "-o", binary, "-o", hosts[0], "-o", hosts[1]}, args...)...)
	}
	shipped := []string{
		"bin/boringterminal", "share/applications/boringterminal.desktop", "share/icons/hicolor/256x256/apps/boringterminal.png",
		"lib/boringterminal/linux-amd64", "lib/boringterminal/linux-arm64",
		"share/bash-completion/completions/boringterminal", "share/fish/vendor_completions.d/boringterminal.fish",
	}

	t.Run("install", func(t *testing.T) {
		prefix := work + "/my prefix"
		runMake(t, "install", "PREFIX="+prefix)
		wantFiles(t, prefix, append(shipped, "share/man/man1/boringterminal.1", "share/zsh/site-functions/_boringterminal"))
		entry := prefix + "/share/applications/boringterminal.desktop"
		run(t, "desktop-file-validate", entry)
		wantParts(t, "the desktop entry", run(t, "cat", entry), `Exec="`+prefix+`/bin/boringterminal"`, "StartupWMClass=boringterminal\n",
			`/bin/boringterminal" --new-window --wait`)
		wantParts(t, "the notices", run(t, "cat", prefix+"/share/doc/boringterminal/NOTICES"),
			"SIL OPEN FONT LICENSE", "Camilla Löwy", "github.com/creack/pty", "The Go Authors", "Unicode")

		in := testbed.NewInstanceOf(t, prefix+"/bin/boringterminal")
		bus := testbed.NewBus(t)
		if _, err := bus.Connect().RequestName("com.canonical.Unity", 0); err != nil { // as a dock does
			t.Fatal(err)
		}
		in.UseBus(bus)
		in.Setenv("XDG_DATA_DIRS", prefix+"/share")
		window := in.Launch(testbed.NewDisplay(t, testbed.DisplayOptions{}), "-e", "echo $((6*7)); cat")
		in.AwaitText(in.Focused().ID, "42")
		if class := window.Property("WM_CLASS"); class != "boringterminal\x00boringterminal\x00" {
			t.Errorf("WM_CLASS is %q", class)
		}
		if window.Property("_NET_WM_ICON") == "" {
			t.Error("the window has no icon")
		}
		// No package has the icons' font.
		report := in.Run("doctor")
		if strings.Count(report, "\nok ") != 7 || strings.Count(report, "Remedy") != strings.Count(report, "Remedy: install Symbols Nerd Font") {
			t.Errorf("doctor says:\n%s", report)
		}
		in.Run("service", "stop", "--force")
		window.Stop()

		testbed.WriteFile(t, prefix+"/bin/other", "", 0o600)
		runMake(t, "uninstall", "PREFIX="+prefix)
		if left := filesUnder(t, prefix); !slices.Equal(left, []string{"bin/other"}) {
			t.Errorf("after uninstall there is %q", left)
		}
	})

	t.Run("package", func(t *testing.T) {
		runMake(t, "package")
		deb, tarball := onlyMatch(t, work+"/dist/*.deb"), onlyMatch(t, work+"/dist/*.tar.gz")
		run(t, "tar", "-C", work, "-xf", tarball)
		wantFiles(t, onlyMatch(t, work+"/boringterminal-*"), append(shipped, "share/doc/boringterminal/NOTICES"))
		run(t, "dpkg-deb", "--extract", deb, work+"/deb")
		wantFiles(t, work+"/deb/usr", append(shipped,
			"share/man/man1/boringterminal.1.gz", "share/zsh/vendor-completions/_boringterminal", "share/doc/boringterminal/copyright"))
		wantParts(t, "Depends", run(t, "dpkg-deb", "--field", deb, "Depends"), "libc6 (>= ", "libgl1", "libx11-6", "libxcursor1")
		run(t, work+"/deb/usr/bin/boringterminal", "--version")
	})
}

func filesUnder(t *testing.T, root string) (files []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files = append(files, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// wantFiles checks that each file has contents and that every user can read it.
func wantFiles(t *testing.T, root string, files []string) {
	t.Helper()
	for _, file := range files {
		if info, err := os.Stat(filepath.Join(root, file)); err != nil || info.Size() == 0 || info.Mode()&0o026 != 0o004 {
			t.Errorf("%s: %v, %v", file, info, err)
		}
	}
}

func wantParts(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in %s", part, what)
		}
	}
}

func onlyMatch(t *testing.T, pattern string) string {
	t.Helper()
	matches, _ := filepath.Glob(pattern)
	if len(matches) != 1 {
		t.Fatalf("%s matches %q", pattern, matches)
	}
	return matches[0]
}
