package main

import (
	"fmt"
	"image"
	"strconv"
	"time"

	"boringterminal/internal/testbed"
	"boringterminal/tools/agents/model"
)

// endless is an answer that takes longer than the rest of the gallery does to set up.
var endless = longAnswer(1000)

// exhibits are seven agents, each in a worktree of one repository, and the state that each is left in.
var exhibits = []struct {
	agent, branch string
	task          model.Task
}{
	{"claude", "fix-login", model.Task{Prompt: "Fix the login redirect.", Command: "rm -r ../build"}},
	{"claude", "rate-limits", model.Task{Prompt: "Add rate limits.", Answer: "The limits are in, and every test passes."}},
	{"codex", "search-index", model.Task{Prompt: "Rebuild the search index.", Command: "make migrate"}},
	{"gemini", "release-notes", model.Task{Prompt: "Write the release notes.", Command: "git tag v2"}},
	{"opencode", "dark-mode", model.Task{Prompt: "Add a dark mode.", Error: "No credit is left"}},
	{"pi", "flaky-test", model.Task{Prompt: "Find the flaky test.", Answer: "It is the clock in the cache test."}},
	{"codex", "review-parser", model.Task{Prompt: "Review the parser.", Answer: endless}},
}

// debianPrompt sets a title that says nothing, as that system's stock prompt does.
const debianPrompt = `PS1='\[\e]0;\u@\h: \w\a\]\u@\h:\w\$ '`

// gallery returns a picture of the real window with the exhibits, the first of them selected.
func (l *lab) gallery() testbed.Picture {
	in := l.instance(agents...)
	testbed.WriteFile(l.t, in.Home+"/.bash_profile", ". ~/.profile\n"+debianPrompt+"\n", 0o600)
	in.WriteConfig("theme = dark\n")
	l.git(in, "-C", "project", "-c", "user.name=agents", "-c", "user.email=agents@host", "commit", "--allow-empty", "-m", "Start")
	for _, e := range exhibits {
		a, folder := choose(l.t, []string{e.agent})[0], "project-"+e.branch
		l.git(in, "-C", "project", "worktree", "add", "-b", e.branch, "../"+folder)
		r := l.openShell(in, a, folder, a.command())
		r.waitForStart()
		r.prompt(e.task)
		if e.task.Answer == endless {
			r.waitForText("parser3.go")
		} else {
			r.waitForTurn()
		}
	}
	in.Run("focus", strconv.Itoa(in.List()[0].ID))
	window := in.Launch(testbed.NewDisplay(l.t, testbed.DisplayOptions{Width: 1400, Height: 900}), "--size", "100x32")
	window.Move(window.Bounds().Size().Add(image.Pt(9, 9)))
	time.Sleep(2 * settleTime)
	fmt.Print(in.Run("list"))
	return window.Screenshot()
}
