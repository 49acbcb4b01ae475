// Package version says which build of Boring Terminal this is, and which of two builds is newer.
package version

import (
	"cmp"
	"runtime/debug"
	"strconv"
	"strings"
	"time"
)

// Version is set by the linker: -X boringterminal/internal/version.Version=1.2.3.
// The output of git describe, such as v1.2.3-14-gabcdef0, is understood too.
var Version string

// fallback is the version of a build that the linker did not stamp.
const fallback = "0.1.0"

// String returns the version without a leading v.
func String() string {
	return strings.TrimPrefix(cmp.Or(Version, fallback), "v")
}

// A Build identifies a binary well enough to order it. Its JSON is part of the frozen hello.
type Build struct {
	Version string `json:"version"`
	// Commit is the Unix time of the commit that was built, or 0 if unknown.
	Commit int64 `json:"commit_time,omitempty"`
}

// Current describes the running binary.
func Current() Build {
	build := Build{Version: String()}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key != "vcs.time" {
				continue
			}
			if at, err := time.Parse(time.RFC3339, setting.Value); err == nil {
				build.Commit = at.Unix()
			}
		}
	}
	return build
}

// Compare returns a positive number if b is newer than other, a negative one if it is older,
// and 0 if they are the same or cannot be told apart.
func (b Build) Compare(other Build) int {
	ours, theirs := numbers(b.Version), numbers(other.Version)
	for i := range ours {
		if order := cmp.Compare(ours[i], theirs[i]); order != 0 {
			return order
		}
	}
	if b.Commit == 0 || other.Commit == 0 {
		return 0
	}
	return cmp.Compare(b.Commit, other.Commit)
}

// numbers returns major, minor, patch and the count of commits since that release.
func numbers(version string) (n [4]int) {
	release, rest := strings.TrimPrefix(version, "v"), ""
	if i := strings.IndexAny(release, "-+~"); i >= 0 {
		release, rest = release[:i], release[i+1:]
	}
	for i, field := range strings.SplitN(release, ".", 3) {
		n[i], _ = strconv.Atoi(field) // anything else counts as 0
	}
	if i := strings.IndexAny(rest, "-+."); i >= 0 {
		rest = rest[:i]
	}
	n[3], _ = strconv.Atoi(rest)
	return n
}
