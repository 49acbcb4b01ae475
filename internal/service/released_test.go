package service

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"boringterminal/internal/client"
	"boringterminal/internal/paths"
	"boringterminal/internal/service/handover"
	"boringterminal/internal/wire"
)

// release1 holds what the first release saved, and its snapshot, of four sessions: "notes" (1) paired
// with "shell" (3) in the group "api", a blocked "agent" (2), and one that has exited (4).
const release1 = "testdata/release1"

func (in *instance) checkRelease1() {
	in.Helper()
	var rows []string
	for _, s := range in.list() {
		rows = append(rows, fmt.Sprint(s.ID, " ", s.Name, " ", s.Group, " ", s.Cwd))
	}
	if want := []string{"1 notes api /usr", "3 shell api /usr", "2   /usr", "4   /usr"}; !slices.Equal(rows, want) {
		in.Errorf("got %q, want %q", rows, want)
	}
	if text := in.text(1); !strings.HasPrefix(text, "bold 日本\n1\n2\n") || !strings.Contains(text, "60\ntyped\ntyped\n") {
		in.Errorf("the notes are %q", text)
	}
	attached := in.window().attached
	if split := attached.Sessions.Layout.SplitOf(3); split == nil || !slices.Equal(split.Root.Leaves(), []wire.ID{1, 3}) {
		in.Errorf("the layout is %s", attached.Sessions.Layout.Encode())
	}
	if !strings.Contains(string(attached.Windows), `"selected":3`) {
		in.Errorf("the window's state is %s", attached.Windows)
	}
	if id := in.run("read x"); id != 5 {
		in.Errorf("the next id is %d", id)
	}
}

func TestTheFirstReleasesSavedStateOpensWhole(t *testing.T) {
	in := prepare(t)
	in.must(errors.Join(os.Mkdir(in.dirs.State, 0o700), os.CopyFS(in.dirs.State, os.DirFS(release1))))
	in.connect(client.Options{})
	if notices := in.status().Notices; len(notices) > 0 {
		t.Errorf("it reported %v", notices)
	}
	in.checkRelease1()
}

func init() { roles["inherit"] = inheritRelease1 }

// inheritRelease1 takes over as if the first release had just become this binary, but with no processes.
func inheritRelease1(snapshot string) error {
	dirs, _ := paths.Find()
	if err := paths.MakePrivate(dirs.State); err != nil {
		return err
	}
	lock, lockErr := dirs.Lock()
	manifest := handover.Manifest{Children: []handover.Child{{ID: 1, FD: -1}, {ID: 3, FD: -1}, {ID: 2, FD: -1}, {ID: 4, FD: -1}}}
	var errs [4]error
	manifest.Lock, errs[0] = unix.Dup(int(lock.Fd()))
	manifest.Listener, errs[1] = unix.Open(os.DevNull, unix.O_RDONLY, 0)
	manifest.Snapshot, errs[2] = unix.Open(snapshot, unix.O_RDONLY, 0)
	data, _ := json.Marshal(manifest)
	path := filepath.Join(dirs.State, "manifest")
	errs[3] = os.WriteFile(path, data, 0o600)
	fd, err := unix.Open(path, unix.O_RDONLY, 0)
	if err := errors.Join(append(errs[:], lockErr, lock.Close(), err)...); err != nil {
		return err
	}
	return Main([]string{handover.ResumeFlag, strconv.Itoa(fd)})
}

func TestTheFirstReleasesSnapshotOpensWhole(t *testing.T) {
	in := prepare(t)
	self, selfErr := os.Executable()
	snapshot, err := filepath.Abs(release1 + "/snapshot")
	in.must(errors.Join(selfErr, err))
	in.write("heir", fmt.Sprintf("#!/bin/sh\nexec '%s' inherit '%s'\n", self, snapshot))
	in.connect(client.Options{Executable: in.path("heir")})
	if agent, ended := in.summary(2), in.summary(4); agent.Title != "agent" || !agent.Blocked || agent.Reason.Message != "Allow?" || ended.ExitCode == nil || *ended.ExitCode != 3 {
		t.Errorf("got %+v and %+v", agent, ended)
	}
	if notices := in.status().Notices; len(notices) > 0 {
		t.Errorf("it reported %v", notices)
	}
	in.checkRelease1()
}
