package session

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/pty"
	"boringterminal/internal/wire"
)

// markingRC is the least integration, in a form that bash 3.2 takes too.
const markingRC = `PS1='$ '
mark() { printf '\033]133;%s\a' "$1"; }
prompt() { local code=$?; [ -n "$ran" ] && mark "D;$code"; printf '\033]7;file://%s\a' "$PWD"; mark A; ran=; armed=1; }
PROMPT_COMMAND=prompt
trap '[ -n "$armed" ] && [ "$BASH_COMMAND" != prompt ] && { armed= ran=1; mark C; }' DEBUG
`

func bashLaunch(t *testing.T, rc string) Launch {
	path := filepath.Join(t.TempDir(), "rc")
	if err := os.WriteFile(path, []byte("BASH_SILENCE_DEPRECATION_WARNING=1\n"+rc), 0o600); err != nil {
		t.Fatal(err)
	}
	launch := launchOf(t, "bash", "--rcfile", path, "-i")
	launch.Shell = true
	return launch
}

// atBash returns a session at a prompt.
func atBash(t *testing.T, marks bool) *rig {
	t.Parallel()
	rc := "PS1='$ '"
	if marks {
		rc = markingRC
	}
	launch := bashLaunch(t, rc)
	launch.Marks = marks
	r := newRig(t, defaults).start(launch)
	r.awaitText("$\n")
	return r
}

func (r *rig) awaitFolder(host, dir string) wire.Session {
	r.Helper()
	return r.awaitSummary(host+":"+dir, func(s wire.Session) bool { return s.CwdHost == host && s.Cwd == dir })
}

func TestTheFolderFollowsTheProcess(t *testing.T) {
	for name, marks := range map[string]bool{"marked": true, "plain": false} {
		t.Run(name, func(t *testing.T) {
			r, first, second := atBash(t, marks), realTempDir(t), realTempDir(t)
			r.line("cd " + first + " && cat")
			r.awaitFolder("", first)
			r.line("\x04exec sh")
			r.send(wire.Send{Data: []byte("cd " + second + "\n")}) // an Enter typed ahead of sh may reach it as a bare CR
			r.awaitFolder("", second)
		})
	}
}

func TestAReportedSpellingStandsForTheSameFolder(t *testing.T) {
	r, link := atBash(t, true), filepath.Join(realTempDir(t), "link")
	if err := os.Symlink(realTempDir(t), link); err != nil {
		t.Fatal(err)
	}
	r.line("cd " + link)
	r.awaitFolder("", link)
	r.line("cat")
	r.awaitSummary("cat, in the link", func(s wire.Session) bool { return s.Command == "cat" && s.Cwd == link })
}

func TestAReportGoesWithItsReporter(t *testing.T) {
	r := atBash(t, false)
	home := r.summary().Cwd
	if err := os.CopyFS(filepath.Join(home, ".git"), fstest.MapFS{"HEAD": {Data: []byte("ref: refs/heads/local")}}); err != nil {
		t.Fatal(err)
	}
	for _, host := range []string{"", "far.example"} {
		r.line(fmt.Sprintf(`sh -c 'printf "\033]7;file://%s%s/.git\a"; read x'`, host, home))
		r.awaitFolder(host, home+"/.git")
		if s, folders := r.summary(), r.Folders(); s.Cwd != home+"/.git" || host != "" && (s.Branch != "" || !slices.Equal(folders, []string{home})) {
			t.Errorf("on %q the summary is %+v, and the folders %q", host, s, folders)
		}
		r.enter()
		r.awaitSummary("home and its branch", func(s wire.Session) bool { return s.CwdHost == "" && s.Cwd == home && s.Branch == "local" })
	}
}

func TestSSHInFrontMakesTheFolderRemote(t *testing.T) {
	r := atBash(t, true)
	home := r.summary().Cwd
	standIn := `#!/bin/sh
read x; printf '\033]7;file:///there\a\033]2;me@box: /there\a'; read x`
	if err := os.WriteFile(filepath.Join(home, "ssh"), []byte(standIn), 0o600); err != nil {
		t.Fatal(err)
	}
	r.line("sh ./ssh -p 22 me@box")
	r.awaitFolder("box", "")
	r.enter()
	r.awaitFolder("box", "/there")
	if s, folders := r.summary(), r.Folders(); s.Title != "ssh" || !slices.Equal(folders, []string{home}) {
		t.Errorf("the title is %q, and the folders %q", s.Title, folders)
	}
	r.enter()
	r.awaitFolder("", home)
}

func TestAShellReplacedByExecIsIdle(t *testing.T) {
	r := atBash(t, true)
	r.line(`reload() { exec sh; }; printf '\033]2;reloading\a'; read x; reload`)
	r.wait(wire.Working)
	if s := r.summary(); s.State != wire.Working {
		t.Errorf("in a builtin it is %s", s.State)
	}
	r.enter()
	r.awaitSummary("rest", func(s wire.Session) bool { return s.State == wire.Idle && s.Command == "" && s.Title != "reloading" })
}

func TestJobsLeaveOutAPromptsHelpers(t *testing.T) {
	t.Parallel()
	launch := bashLaunch(t, "set -m; tail -f /dev/null &\n"+markingRC)
	launch.Marks = true
	r := newRig(t, defaults).start(launch)
	r.wait(wire.Ready)
	if jobs := r.summary().Jobs; len(jobs) != 0 {
		t.Errorf("at first the jobs are %q", jobs)
	}
	r.line("sleep 600 &")
	r.line("cat")
	r.awaitSummary("cat", func(s wire.Session) bool { return s.Command == "cat" })
	r.send(wire.Send{Data: []byte{'Z' & 0x1f}})
	s := r.awaitSummary("two jobs", func(s wire.Session) bool {
		return s.Command == "" && slices.Equal(slices.Sorted(slices.Values(s.Jobs)), []string{"cat", "sleep"})
	})
	if s.State != wire.Idle {
		t.Errorf("a stopped command leaves %+v", s.Summary)
	}
	r.line("kill -9 %sleep %cat")
	r.awaitSummary("no jobs", func(s wire.Session) bool { return len(s.Jobs) == 0 })
}

func TestAHelperThatStartsAtAPromptIsNoJob(t *testing.T) {
	f, job, helper := foreground{Commands: 1}, pty.Job{Group: 5, Name: "make"}, pty.Job{Group: 6, Name: "gitstatusd"}
	f.takeJobs([]pty.Job{job}, true)
	f.takeJobs([]pty.Job{job, helper}, true)
	f.takeJobs([]pty.Job{job, helper}, false)
	if !slices.Equal(f.Jobs, []string{"make"}) {
		t.Errorf("the jobs are %q", f.Jobs)
	}
}

func TestAPasswordPromptWaitsUntilEchoReturns(t *testing.T) {
	gate := filepath.Join(t.TempDir(), "gate")
	r := scripted(t, `stty -echo; printf 'Password: '; until [ -e `+gate+` ]; do sleep .1; done; stty echo; read x`)
	if s := r.wait(wire.NeedsYou); s.Reason.Source != attention.FromPassword {
		t.Errorf("the reason is %+v", s.Reason)
	}
	if err := os.WriteFile(gate, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	r.wait(wire.Idle)
}

func TestSilenceEarnsADotUntilMoreOutput(t *testing.T) {
	t.Parallel()
	settings := defaults
	settings.Silence = 1500 * time.Millisecond
	r := newRig(t, settings).start(launchOf(t, "sh", "-c", `for i in 1 2 3 4 5 6 7 8; do echo $i; sleep .2; done; read x`))
	if s := r.wait(wire.NeedsYou); s.Reason.Source != attention.FromSilence {
		t.Errorf("the reason is %+v", s.Reason)
	}
	r.post(func() { _, _ = r.process.child.Write([]byte("echoed")) })
	r.wait(wire.Idle)
}

func TestAnUpgradeChangesNoSummary(t *testing.T) {
	r := atBash(t, true)
	r.line(`sleep 600 & printf '\033]2;mine\a\033]7501;state=blocked\a'; cat`)
	before := r.awaitSummary("cat", func(s wire.Session) bool { return s.Command == "cat" && slices.Equal(s.Jobs, []string{"sleep"}) })
	want, _ := json.Marshal(before)
	if got, _ := json.Marshal(r.upgrade().summary()); string(got) != string(want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTitlesThatOnlyRepeatTheLocation(t *testing.T) {
	here := location{"me", "box.example", "/home/me/src/my app"}
	for title, want := range map[string]bool{
		"me@box: ~/src/my app": true, "me@box.example:/home/me/src/my app": true, "me@box": true, "box:~/old": true,
		"~/src/my app": true, "~/s/my app": true, "/h/m/s/my app": true, "my app": true, "..rc/my app": true, "[box] ~/s/my app": true,
		"root@box: ~/src/my app": false, "me@far: ~/src/my app": false, "me@box: make test": false, "me@box: ~/x — vim": false,
		"vim ~/src/my app": false, "~/src/my app/main.go": false, "✳ my app": false, "app": false,
	} {
		if got := here.repeatedBy(title); got != want {
			t.Errorf("%q gives %v", title, got)
		}
	}
}

func TestAStockPromptsTitleGivesWayToTheCommand(t *testing.T) {
	r := atBash(t, true)
	r.line(`PS1='\[\e]0;\u@\h: \w\a\]$ '`)
	r.line("cd / && cat")
	r.awaitSummary("cat as the title", func(s wire.Session) bool { return s.Title == "cat" && s.Cwd == "/" })
}

func TestATitleGoesWithTheNestedShellThatSetIt(t *testing.T) {
	r := atBash(t, true)
	r.line(`sh -c 'printf "\033]2;inner\a\033]133;A\a"; read x'`)
	r.awaitSummary("the inner title", func(s wire.Session) bool { return s.Title == "inner" })
	r.summary()
	r.enter()
	r.awaitSummary("its end", func(s wire.Session) bool { return s.Command == "" && s.Title != "inner" })
}

func TestBackgroundSessionsPollTogether(t *testing.T) {
	beat := nextBeat(time.Now(), backgroundPoll)
	var early, late poller
	early.noteActivity(beat.Add(100 * time.Millisecond))
	late.noteActivity(beat.Add(700 * time.Millisecond))
	if want := beat.Add(backgroundPoll); !early.wakeAt().Equal(want) || !late.wakeAt().Equal(want) {
		t.Errorf("they wake %v and %v after the beat", early.wakeAt().Sub(beat), late.wakeAt().Sub(beat))
	}
	typed := beat.Add(200 * time.Millisecond)
	early.noteInput(typed)
	if early.wakeAt().After(typed.Add(pollDelay + pollSlack)) {
		t.Errorf("after a key it wakes in %v", early.wakeAt().Sub(typed))
	}
}
