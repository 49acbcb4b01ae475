//go:build linux

package e2e

import (
	"os"
	"os/exec"
	"slices"
	"testing"

	"howett.net/plist"

	"boringterminal/internal/testbed"
)

// withTools returns a command that finds the given shell scripts first on its PATH.
func withTools(t *testing.T, tools map[string]string, name string, args ...string) *exec.Cmd {
	bin := testbed.TempDir(t)
	for tool, script := range tools {
		testbed.WriteFile(t, bin+"/"+tool, "#!/bin/sh\n"+script+"\n", 0o700)
	}
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = "..", append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"))
	return cmd
}

func TestAppBundle(t *testing.T) {
	t.Parallel()
	work := testbed.TempDir(t) + "/Synced Documents"
	bundle := work + "/Boring Terminal.app"
	testbed.WriteFile(t, work+"/share/doc/boringterminal/NOTICES", "notices", 0o644)
	testbed.WriteFile(t, work+"/hosts/linux-amd64", "static", 0o700)
	testbed.WriteFile(t, work+"/hosts/linux-arm64", "static", 0o700)
	build := func(program, codesign string) *exec.Cmd {
		testbed.WriteFile(t, work+"/program", program, 0o700)
		return withTools(t, map[string]string{"xattr": "", "codesign": codesign}, "scripts/app", work+"/program", work+"/share", work+"/hosts", "1.2.3-4-gabcdef0", bundle)
	}
	wantProgram := func(want string) {
		t.Helper()
		if got, _ := os.ReadFile(bundle + "/Contents/MacOS/boringterminal"); string(got) != want {
			t.Errorf("the bundle's program is %q, want %q", got, want)
		}
	}
	const codesign = `case $4 in *Synced*) echo "detritus not allowed" >&2; exit 1; esac; echo signed >"$4/Contents/signature"`

	testbed.Output(t, build("first", codesign))
	if build("unsigned", "exit 1").Run() == nil {
		t.Error("a failure to sign is not reported")
	}
	wantProgram("first")
	testbed.Output(t, build("second", codesign))
	wantProgram("second")
	wantFiles(t, bundle+"/Contents", []string{"signature", "Resources/NOTICES", "Resources/boringterminal.icns", "Resources/hosts/linux-amd64", "Resources/hosts/linux-arm64"})
	onlyMatch(t, bundle+"*")

	var info struct {
		CFBundleIdentifier, CFBundleShortVersionString string
		CFBundleDocumentTypes                          []struct{ LSItemContentTypes []string }
	}
	text, _ := os.ReadFile(bundle + "/Contents/Info.plist")
	if _, err := plist.Unmarshal(text, &info); err != nil {
		t.Fatal(err)
	}
	if info.CFBundleIdentifier != "app.boringterminal" || info.CFBundleShortVersionString != "1.2.3" ||
		len(info.CFBundleDocumentTypes) != 1 || !slices.Contains(info.CFBundleDocumentTypes[0].LSItemContentTypes, "public.directory") {
		t.Errorf("Info.plist holds %+v", info)
	}
}

func TestUniversalProgramHasAWindowForBothProcessors(t *testing.T) {
	t.Parallel()
	program := testbed.TempDir(t) + "/program"
	testbed.Output(t, withTools(t, map[string]string{
		"go":   `echo "$GOARCH cgo=$CGO_ENABLED $3" >"$5"`,
		"lipo": `cat "$4" "$5" >"$3"`,
	}, "scripts/app-universal", program, "-ldflags", "-X a=b"))
	if got, _ := os.ReadFile(program); string(got) != "arm64 cgo=1 -X a=b\namd64 cgo=1 -X a=b\n" {
		t.Errorf("the program is made of %q", got)
	}
}
