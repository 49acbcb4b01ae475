package cli

import (
	"reflect"
	"testing"

	"boringterminal/internal/testbed"
)

func TestWindowFlags(t *testing.T) {
	dir := testbed.TempDir(t)
	t.Chdir(dir)
	testbed.WriteFile(t, dir+"/sub/my tool", "#!/bin/sh\n", 0o700)
	words := func(w ...string) []string { return w }
	for _, c := range []struct {
		args []string
		want WindowOptions
	}{
		{words("--size", "100x30"), WindowOptions{Cols: 100, Rows: 30, Here: dir}},
		{words("--new-window"), WindowOptions{Cwd: dir, NewWindow: true}},
		{words("-psn_0_1234567"), WindowOptions{Here: dir}},
		{words("--cwd=sub"), WindowOptions{Cwd: dir + "/sub"}},
		{words("-e", "list", "--help", "-e", "--", "x"), WindowOptions{Cwd: dir, Command: words("list", "--help", "-e", "--", "x")}},
		{words("-e", "--", "vi"), WindowOptions{Cwd: dir, Command: words("vi")}},
		{words("--", "vi", "-e"), WindowOptions{Cwd: dir, Command: words("vi", "-e")}},
		{words("-T", "-e", "-e", "top"), WindowOptions{Cwd: dir, Title: "-e", Command: words("top")}},
		{words("-e", "ls -l | less"), WindowOptions{Cwd: dir, Command: words("/bin/sh", "-c", "ls -l | less")}},
		{words("--cwd", "sub", "-e", "./my tool"), WindowOptions{Cwd: dir + "/sub", Command: words("./my tool")}},
	} {
		var got WindowOptions
		code := Main(c.args, Window{Run: func(o WindowOptions) error { got = o; return nil }})
		if len(got.Command) == 0 {
			got.Command = nil
		}
		if code != exitOK || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%q: exit %d with %+v, want %+v", c.args, code, got, c.want)
		}
	}
}
