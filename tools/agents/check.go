package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"boringterminal/tools/agents/model"
)

// check takes an agent through its cycle: so many times in a row if it reports its status, and else once.
func (l *lab) check(a agent, cycles int) {
	if !a.reports() {
		cycles = 1
	}
	in, start := l.instance(a), time.Now()
	for n := 1; n <= cycles; n++ {
		var r *row
		if n%2 == 1 {
			r = l.openShell(in, a, "project", a.command())
		} else {
			r = l.open(in, a, "project", strings.Fields(a.command())...)
		}
		r.cycle(n)
		r.run("close")
	}
	fmt.Printf("ok  %s %s: %d of %d cycles, in %.0f s\n", a.name, a.version, cycles, cycles, time.Since(start).Seconds())
	if a.reports() && a.asks {
		l.checkGuard(a)
	}
	if a.name == "claude" {
		l.checkResume(a)
	}
}

// cycle does what the guide teaches, with no sleep and no second try: it waits until the agent is ready,
// sends a prompt of many lines, waits, approves a command, waits, and reads the answer.
func (r *row) cycle(n int) {
	marker := filepath.Join(r.in.Home, fmt.Sprint("marker-", n))
	task := model.Task{Command: "touch " + marker, Answer: fmt.Sprintf("Task %d is finished.", n)}
	for line := 1; line <= 12; line++ {
		task.Prompt += fmt.Sprintf("Line %d of task %d for %s: keep every test green, and say what changed.\n", line, n, r.agent.name)
	}
	task.Prompt += "Then leave a marker."

	r.waitForStart()
	r.prompt(task)
	r.waitForTurn()
	if r.agent.asks {
		if _, err := os.Stat(marker); err == nil {
			r.fail("the command ran before it was approved")
		}
		r.approve()
		r.waitForTurn()
	}
	if _, err := os.Stat(marker); err != nil {
		r.fail("wait returned before the command had run")
	}
	if s := r.in.Session(r.id); s.State != "needs-you" || s.Blocked {
		r.fail("the finished turn has no dot, or is still blocked")
	}
	if !strings.Contains(r.run("get", "--lines", "40"), task.Answer) {
		r.fail("wait returned before the answer showed")
	}
}
