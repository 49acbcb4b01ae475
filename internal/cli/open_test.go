package cli

import (
	"fmt"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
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
