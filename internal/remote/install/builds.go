package install

import (
	"debug/buildinfo"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// kindOf names a system as Go does, as in linux-amd64, from what uname -s and -m print.
func kindOf(system, processor string) string {
	aliases := map[string]string{"x86_64": "amd64", "aarch64": "arm64"}
	if alias, ok := aliases[processor]; ok {
		processor = alias
	}
	return strings.ToLower(system) + "-" + processor
}

// Build returns the file to send to a kind of host, such as linux-amd64: the static build that was
// installed with executable, or else executable itself if it is of that kind.
func Build(executable, kind string) (string, error) {
	executable, err := filepath.EvalSymlinks(executable)
	if err != nil {
		return "", fmt.Errorf("cannot find this program's own file: %w", err)
	}
	ownKind := kind == runtime.GOOS+"-"+runtime.GOARCH
	carried := kind == "linux-amd64" || kind == "linux-arm64"
	for _, folder := range []string{"hosts", "../lib/boringterminal", "../Resources/hosts"} {
		path := filepath.Join(filepath.Dir(executable), folder, kind)
		// In a build tree a static build can be left from an earlier commit.
		if _, err := os.Stat(path); carried && err == nil && (!ownKind || revision(path) == revision(executable)) {
			return path, nil
		}
	}
	switch {
	case ownKind:
		return executable, nil
	case carried:
		return "", fmt.Errorf("this installation lacks its build for %s; run 'make hosts', or install boringterminal there", kind)
	}
	return "", fmt.Errorf("there is no build for %s; build boringterminal there with CGO_ENABLED=0, and put it in PATH", kind)
}

// revision returns the commit that a program was built from, or "".
func revision(path string) string {
	info, err := buildinfo.ReadFile(path)
	if err != nil {
		return ""
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return setting.Value
		}
	}
	return ""
}
