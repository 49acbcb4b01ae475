package session

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/osc7577"
	"boringterminal/internal/pty"
	"boringterminal/internal/safetext"
	"boringterminal/internal/wire"
)

// report has the shell print an OSC 7577 report, and returns when it has been parsed.
func (r *rig) report(report osc7577.Report, token, then string) {
	r.Helper()
	report.Time = time.Now().Unix()
	sequence, err := osc7577.Format(report, token)
	if err != nil {
		r.Fatal(err)
	}
	r.line("printf " + safetext.ShellQuote(strings.NewReplacer("\x1b", `\033`, `\`, `\\`).Replace(sequence)) + "; " + then)
}

func TestOnlyASignedReportOfTheSessionsOwnProcessCounts(t *testing.T) {
	r := atBash(t, true).upgrade()
	shell := r.summary().PID
	r.report(osc7577.Report{PID: shell, Argv: []string{"agent", "--resume"}}, testToken, ":")
	r.report(osc7577.Report{PID: shell, Argv: []string{"forged"}}, "another-token", ":")
	r.report(osc7577.Report{PID: os.Getpid(), Argv: []string{"outsider"}}, testToken, "cat")
	var offer *Offer
	r.await("the record", func() bool {
		offer = r.saved.Resume
		return r.saved.Running == "cat" && offer != nil
	})
	if !slices.Equal(offer.Argv, []string{"agent", "--resume"}) || string(offer.Dir) != r.summary().Cwd {
		t.Errorf("it saved %+v", offer)
	}
}

func TestARecordEndsWithItsOwner(t *testing.T) {
	r := atBash(t, true)
	r.report(osc7577.Report{PID: r.summary().PID, Argv: []string{"agent"}}, testToken, "read x; exit")
	r.await("the record", func() bool { return r.saved.Resume != nil })
	r.enter()
	r.await("its end", func() bool {
		r.CheckChild()
		return r.saved.Resume == nil
	})
}

func restored(t *testing.T, saved Saved) *rig {
	stored, _ := json.Marshal(saved)
	var loaded Saved
	if err := json.Unmarshal(stored, &loaded); err != nil {
		t.Fatal(err)
	}
	r, launch := newRig(t, defaults), bashLaunch(t, markingRC)
	launch.Marks = true
	r.Recall(loaded)
	r.start(launch).wait(wire.Ready)
	return r
}

func TestARestoredSessionKeepsItsTitleAndReason(t *testing.T) {
	r := atBash(t, true)
	r.line(`printf '\033]2;Fix the parser\a\033]9;Approve?\a'; cat`)
	var saved Saved
	r.await("all to be remembered", func() bool {
		saved = r.saved
		return saved.Running == "cat" && saved.Title != "" && saved.Reason.Message != ""
	})
	next := restored(t, saved)
	next.awaitText("This was running: cat")
	if s := next.summary(); s.Title != "Fix the parser" || s.Reason.Message != "Approve?" || s.Resumable {
		t.Errorf("it comes back as %+v", s)
	}
	next.line("true")
	next.awaitSummary("a title of its own", func(s wire.Session) bool { return s.Title != "Fix the parser" })
}

func TestResumingReplacesAnIdleShellOnce(t *testing.T) {
	t.Parallel()
	dir := realTempDir(t)
	r := restored(t, Saved{Resume: &Offer{Argv: []string{"agent", "a b"}, Dir: []byte(dir)}})
	r.awaitText("resume ID', runs: agent 'a b'")
	old := r.summary()

	r.line("cat")
	r.wait(wire.Working)
	launch := launchOf(t, "sh", "-c", "echo resumed; cat")
	if _, _, err := r.Offer(); err == nil || r.Restart(launch, IdleWithOffer) == nil || !old.Resumable {
		t.Errorf("with a command running, the offer gave %v; resumable was %v", err, old.Resumable)
	}
	r.send(wire.Send{Data: []byte("\x04")})
	r.wait(wire.Idle)

	if argv, in, err := r.Offer(); err != nil || in != dir || !slices.Equal(argv, []string{"agent", "a b"}) {
		t.Fatalf("the offer is %q in %q, %v", argv, in, err)
	}
	if err := r.Restart(launch, IdleWithOffer); err != nil {
		t.Fatal(err)
	}
	text := r.awaitText("\nresumed\n")
	r.line("typed")
	r.awaitText("typed\ntyped")
	_, oldLives := pty.Inspect(old.PID)
	if s := r.summary(); s.Resumable || s.PID == old.PID || oldLives || !strings.Contains(text, "runs: agent") || r.Restart(launch, IdleWithOffer) == nil {
		t.Errorf("afterwards the old shell lives: %v; summary %+v; text %q", oldLives, s, text)
	}
}

func TestAFolderThatIsGoneStopsAResume(t *testing.T) {
	t.Parallel()
	r := restored(t, Saved{Resume: &Offer{Argv: []string{"agent"}, Dir: []byte("/no/such/folder")}})
	if _, dir, err := r.Offer(); err == nil || !strings.Contains(err.Error(), "/no/such/folder") {
		t.Errorf("the offer is in %q, %v", dir, err)
	}
}

func TestWhatAShutdownKillsIsNotForgottenAtOnce(t *testing.T) {
	r := newRig(t, defaults)
	defer r.Discard()
	r.core.write([]byte("\x1b]133;C\a\x1b]133;D;143\a"))
	if r.memory.remember(r.core.now); r.saved.Reason.Source != "" {
		t.Errorf("it remembered %+v", r.saved)
	}
	if r.memory.remember(r.core.now.Add(osc7577.Grace)); r.saved.Reason.Message != "exit 143" {
		t.Errorf("later it remembered %+v", r.saved)
	}
}
