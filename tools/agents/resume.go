package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"boringterminal/internal/testbed"
	"boringterminal/tools/agents/model"
)

// resumeHook is the setting that docs/agents.md gives.
const resumeHook = `{"hooks": {"SessionStart": [{"hooks": [{"type": "command",
  "command": "[ -z \"$OSC7577_TOKEN\" ] || boringterminal resume-with -- claude --resume \"$(jq -r .session_id)\""}]}]}}`

// checkResume has two rows in one folder each get their own conversation back after the service is killed.
func (l *lab) checkResume(claude agent) {
	in := l.instance(claude)
	testbed.WriteFile(l.t, in.Home+"/.claude/settings.json", resumeHook, 0o600)
	answers := []string{"Apples are noted.", "Pears are noted."}
	var both []*row
	for i, answer := range answers {
		r := l.openShell(in, claude, "project", claude.command())
		r.waitForStart()
		r.prompt(model.Task{Prompt: fmt.Sprintf("Note fruit %d.", i), Answer: answer})
		r.waitForTurn()
		r.waitForText(answer)
		both = append(both, r)
	}
	for _, answer := range answers {
		testbed.Eventually(l.t, "the agent to save its conversation", func() bool { return saved(in, answer) })
	}

	must(l.t, syscall.Kill(in.ServicePid(), syscall.SIGKILL))
	testbed.Await(l.t, "the service's pid", 0, in.ServicePid)
	if resumed := strings.Fields(in.Run("resume", "--all")); len(resumed) != len(both) {
		both[0].fail(fmt.Sprint("resume --all resumed ", resumed))
	}
	for i, r := range both {
		r.waitForStart()
		// A new turn proves that the screen is the agent's, and not the picture that was restored.
		r.prompt(model.Task{Prompt: "Are you back?", Answer: "Back again."})
		r.waitForTurn()
		r.waitForText("Back again.")
		if screen := r.run("get"); !strings.Contains(screen, answers[i]) || strings.Contains(screen, answers[1-i]) {
			r.fail("the row did not get its own conversation back")
		}
		r.run("close")
	}
	fmt.Println("ok  claude: two conversations in one folder came back after kill -9")
}

// saved reports whether Claude Code has written text to one of its transcripts.
func saved(in *testbed.Instance, text string) bool {
	transcripts, _ := filepath.Glob(in.Home + "/.claude/projects/*/*.jsonl")
	return slices.ContainsFunc(transcripts, func(path string) bool {
		transcript, _ := os.ReadFile(path)
		return strings.Contains(string(transcript), text)
	})
}
