package app

import (
	"errors"
	"reflect"
	"testing"

	"boringterminal/internal/wire"
)

func TestLaunchWithFoldersFromTheDock(t *testing.T) {
	const home = "/home"
	errFile := errors.New("not a folder")
	var opened []wire.Open
	var reported []error
	err := Options{Here: home}.launch([]string{"/a", "/notes.txt", "/b"}, func(open wire.Open) error {
		if open.Cwd == "/notes.txt" {
			return errFile
		}
		opened = append(opened, open)
		return nil
	}, func(err error) { reported = append(reported, err) })
	// The usual shell comes last, and only if there is still no session.
	want := []wire.Open{{Cwd: "/a"}, {Cwd: "/b"}, {Cwd: home, IfEmpty: true}}
	if err != nil || !reflect.DeepEqual(opened, want) || len(reported) != 1 || reported[0] != errFile {
		t.Errorf("opened %+v, reported %v and returned %v", opened, reported, err)
	}
}
