package cli

import (
	"encoding/json"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"testing"

	"boringterminal/internal/client"
	"boringterminal/internal/testbed"
	"boringterminal/internal/wire"
)

func TestOpenPlacesASession(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	in.Open("--group", "api", "--title", "first", "cat")
	loose := in.Open("cat")
	beside := in.Open("--beside", "first", "cat")
	below := in.Open("--below", fmt.Sprint(beside), "cat")
	member := in.Open("--group", "api", "cat")
	var order []int
	for _, s := range in.List() {
		order = append(order, s.ID)
	}
	equal(t, "order", fmt.Sprint(order), fmt.Sprint([]int{1, beside, below, member, loose}))
	equal(t, "members", strings.Count(in.Run("list", "--json"), `"group":"api"`), 4)
	contains(t, in.Run("__complete", "open", "--group", "a"), "api\n")
	contains(t, in.Run("__complete", "open", "--below", ""), "1\tfirst\n")

	fails(t, in, exitUsage, "--beside or --below", "open", "--beside", "1", "--below", "2")
	for _, missing := range []string{"0", "99", "nobody"} {
		fails(t, in, exitFailure, missing, "open", "--beside", missing)
	}
	fails(t, in, exitFailure, `group "api"`, "open", "--below", "first", "--group", "web")
	equal(t, "sessions", len(in.List()), len(order))
}

func TestASessionHasItsOwnCallersUmaskAndLimits(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	for _, c := range []struct{ umask, files string }{{"0077", "100"}, {"0002", "200"}} { // the first starts the service
		id := script(t, in, "sh", "-c", `umask $0; ulimit -Sn $1; boringterminal open -- sh -c 'echo $(umask) $(ulimit -Sn)'`, c.umask, c.files)
		in.Run("wait", strings.TrimSpace(id), "--until", "exited")
		equal(t, "what it has", strings.TrimSpace(in.Run("get", strings.TrimSpace(id))), c.umask+" "+c.files)
	}
}

func TestOpenKeepsTheLinksInTheCurrentFolder(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	testbed.WriteFile(t, in.Home+"/real/sub/file", "", 0o600)
	for line, want := range map[string]string{
		"cd link; open":                   "/link",
		"cd link; open --cwd sub":         "/link/sub",
		"cd link; PWD=/usr; open":         "/real",
		"mkdir x; cd x; rmdir ../x; open": "",
	} {
		id := strings.TrimSpace(script(t, in, "sh", "-c", `ln -sfn real link; open() { boringterminal open "$@" printenv PWD; }; `+line))
		in.Run("wait", id, "--until", "exited")
		equal(t, line, strings.TrimSpace(in.Run("get", id)), in.Home+want)
	}
}

func TestOpenInAWorktree(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	script(t, in, "sh", "-ec", "git init -q api; git -C api -c user.name=t -c user.email=t@t commit -q --allow-empty -m Start")
	for range 2 { // the second reuses it
		id := in.Open("--cwd", "api", "--worktree", "fix", "git", "branch", "--show-current")
		in.AwaitText(id, "fix\n")
	}
	all := in.List()
	if all[0].Cwd != all[1].Cwd || filepath.Dir(all[0].Cwd) != in.Home || all[0].Cwd == in.Home+"/api" {
		t.Errorf("they are in %s and %s", all[0].Cwd, all[1].Cwd)
	}
	equal(t, "members", strings.Count(in.Run("list", "--json"), `"group":"api"`), 2)
	fails(t, in, exitFailure, "repository", "open", "--worktree", "fix")
	fails(t, in, exitFailure, "a..b", "open", "--cwd", "api", "--worktree", "a..b")
	fails(t, in, exitFailure, "nowhere", "open", "--host", "nowhere")
	fails(t, in, exitUsage, "--worktree is empty", "open", "--worktree", "")
	fails(t, in, exitUsage, "--host is empty", "open", "--host", "")
	equal(t, "sessions", len(in.List()), 2)
}

func TestOpenOnAHost(t *testing.T) {
	t.Parallel()
	far, near := testbed.NewInstance(t), testbed.NewInstance(t)
	testbed.WriteFile(t, far.Home+"/only-there/file", "", 0o600)
	near.Setenv("SECRET", "from here")
	near.Run(append([]string{"host", "add", "box", "--", "env", "-i"}, far.Env...)...)
	defer near.Run("host", "remove", "box") // or it would start the far service again
	for cwd, want := range map[string]string{"": "", "only-there": "/only-there", "~/only-there": "/only-there"} {
		id := near.Open("--host", "box", "--cwd", cwd, "--size", "200x5", "sh", "-c", `echo "$PWD [$SECRET]"; cat`)
		near.AwaitText(id, far.Home+want+" []")
	}
	equal(t, "sessions there", strings.Count(near.Run("list", "--json"), `"host":"box"`), 3)
	equal(t, "completion", strings.Fields(near.Run("__complete", "open", "--host", ""))[0], "box")
	fails(t, near, exitFailure, "missing", "open", "--host", "box", "--cwd", "missing")
}

func TestReopen(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	kept, final := in.Open("cat"), in.Open("cat")
	in.Send(kept, "still here")
	conn, err := net.Dial("unix", serviceSocket(t, in))
	if err != nil {
		t.Fatal(err)
	}
	hello, err := client.Greet(conn)
	equal(t, "greeting", err, nil)
	window := client.New(conn, hello, nil)
	defer window.Close()
	equal(t, "closing as a window does", window.CloseUndoably(t.Context(), wire.ID(kept)), nil)
	in.Run("close", fmt.Sprint(final))
	equal(t, "sessions", len(in.List()), 0)

	equal(t, "the id", in.Run("reopen"), fmt.Sprintln(kept))
	in.AwaitText(kept, "still here")
	fails(t, in, exitFailure, "closed", "reopen")
}

func serviceSocket(t *testing.T, in *testbed.Instance) string {
	var status wire.Status
	equal(t, "reading the status", json.Unmarshal([]byte(in.Run("service", "status", "--json")), &status), nil)
	return status.Socket
}
