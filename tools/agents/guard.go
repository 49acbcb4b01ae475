package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"boringterminal/internal/testbed"
	"boringterminal/tools/agents/model"
)

// checkGuard types on in the window while an agent asks for a permission. The typing guard must keep the keys from it.
func (l *lab) checkGuard(a agent) {
	in := l.instance(a)
	marker := filepath.Join(in.Home, "marker")
	task := model.Task{Prompt: fmt.Sprintf("Leave a marker for %s.", a.name), Command: "touch " + marker, Answer: "It is there."}
	r := l.open(in, a, "project", strings.Fields(a.command())...)
	r.waitForStart()
	window := in.Launch(testbed.NewDisplay(l.t, testbed.DisplayOptions{}))
	l.model.Expect(task)
	r.run("send", "--paste", task.Prompt)
	time.Sleep(2 * settleTime)

	// In both agents' dialogs, 1 is the first choice.
	window.Xdotool("key", "Return", "type", "--delay", "160", strings.Repeat("add 1 test ", 6))
	r.waitForText("1. Yes")
	if _, err := os.Stat(marker); err == nil || !in.Session(r.id).Blocked {
		r.fail("typing answered its dialog")
	}
	if !strings.Contains(in.Run("list", "--json"), `"held":`) {
		r.fail("the guard held nothing")
	}
	r.run("close")
	fmt.Printf("ok  %s %s: the typing guard kept a sentence from its dialog\n", a.name, a.version)
}
