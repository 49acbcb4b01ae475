package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"boringterminal/internal/testbed"
)

// hookedAgent runs resume-with as an agent runs a hook: in a session of its own, with no terminal.
const hookedAgent = `#!/bin/sh
case $1 in
--resume) printf 'resumed <%s> in %s\n' "$2" "${PWD##*/}" ;;
*) perl -MPOSIX -e 'setsid; exec @ARGV' boringterminal resume-with -- agent --resume "$1" </dev/null >/dev/null 2>&1 & wait
   echo started ;;
esac
exec sleep 600
`

// awaitSaved waits until the service has written text to its folder.
func awaitSaved(t *testing.T, in *testbed.Instance, text string) {
	t.Helper()
	testbed.Eventually(t, text+" to be saved", func() (found bool) {
		_ = filepath.WalkDir(in.Dir, func(path string, _ os.DirEntry, _ error) error {
			data, _ := os.ReadFile(path)
			found = found || strings.Contains(string(data), `"--resume"`) && strings.Contains(string(data), `"`+text)
			return nil
		})
		return found
	})
}

func TestRowsComeBackAfterTheServiceIsKilled(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	testbed.WriteFile(t, in.Bin+"/agent", hookedAgent, 0o700)
	ids := map[string]int{}
	for name, command := range map[string]string{
		"one":   `agent 'one $(echo x); "y"'`,
		"two":   `true | agent two`, // the job's leader has gone
		"three": `mkdir sub; cd sub; agent three`,
	} {
		ids[name] = in.Open()
		in.Send(ids[name], command)
		in.AwaitText(ids[name], "started")
		awaitSaved(t, in, name)
	}
	plain := fmt.Sprint(in.Open())
	fails(t, in, exitFailure, "resume", "resume", plain)
	if strings.Contains(in.Run("list", "--json"), "--resume") {
		t.Error("the list shows a command's arguments")
	}
	equal(t, "killing the service", syscall.Kill(in.ServicePid(), syscall.SIGKILL), nil)
	testbed.Await(t, "the service's pid", 0, in.ServicePid)

	in.Run("resume", fmt.Sprint(ids["one"]))
	in.AwaitText(ids["one"], `resumed <one $(echo x); "y"> in home`)
	equal(t, "offers left", strings.Count(in.Run("list", "--json"), `"resumable":true`), 2)
	if text := in.Text(ids["two"]); !strings.Contains(text, "agent --resume two") || strings.Contains(text, "resumed") {
		t.Errorf("before it is asked to resume, a row shows:\n%s", text)
	}
	equal(t, "how many were resumed", len(strings.Fields(in.Run("resume", "--all"))), 2)
	in.AwaitText(ids["two"], "resumed <two> in home")
	in.AwaitText(ids["three"], "resumed <three> in sub")
	equal(t, "a second --all", in.Run("resume", "--all"), "")
}

func TestResumeWithSaysWhyItCannotReport(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	fails(t, in, exitFailure, "OSC7577_TOKEN is not set", "resume-with", "--", "agent")
	for _, pid := range []string{"0", "-1", "2147483647"} {
		fails(t, in, exitFailure, "no process "+pid, "resume-with", "--pid", pid, "--", "agent")
	}
	in.AwaitText(in.Open("boringterminal", "resume-with", "./agent"), "neither a bare name")
}
