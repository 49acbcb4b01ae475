package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
	"boringterminal/internal/testbed/recording"
)

// The expectations are model-labelled, from what each agent was doing at the marker. A replay has
// no keys, so nothing in it answers a notification.
func TestRecordingsOfRealAgents(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	type moment struct{ marker, sign, shows string }
	for agent, moments := range map[string][]moment{
		"claude": {
			{"started", "idle", "Claude Code"},
			{"asked", "needs-you blocked status .*touch ../marker", "Do you want to proceed?"},
			{"finished", "needs-you status.*", "That is all."},
			{"failed", "needs-you status .*Overdrawn.*", "Overdrawn"},
		},
		"codex": {
			{"started", "idle", "OpenAI Codex"},
			{"asked", "needs-you blocked status .*touch ../marker", "Would you like to run"},
			{"finished", "needs-you .*error path.*", "That is all."},
			{"failed", "needs-you status.*", "Overdrawn"},
		},
		"gemini": {
			{"started", "idle", "Type your message"},
			{"asked", "needs-you notification .*Approval.*", "Allow once"},
			{"finished", "needs-you notification .*complete.*", "That is all."},
		},
		"opencode": {
			{"started", "idle", "Ask anything"},
			{"asked", "needs-you notification .*Permission.*", "Allow once"},
			{"finished", "needs-you notification .*done.*", "That is all."},
		},
		"pi": {
			{"started", "idle", "notify.ts"},
			{"finished", "needs-you notification .*Ready.*", "That is all."},
		},
	} {
		recorded, err := recording.Read(agent)
		equal(t, "reading the recording", err, nil)
		for _, m := range moments {
			var got struct {
				State   string
				Blocked bool
				Reason  struct{ Source, Message string }
				Screen  []string
			}
			result := pipe(t, in, recorded.Until(m.marker), "replay", "--json", "--size", fmt.Sprintf("%dx%d", recorded.Cols, recorded.Rows))
			equal(t, "reading the result", json.Unmarshal([]byte(result), &got), nil)
			if got.Blocked {
				got.State += " blocked"
			}
			sign := strings.TrimSpace(got.State + " " + got.Reason.Source + " " + got.Reason.Message)
			if !regexp.MustCompile("^" + m.sign + "$").MatchString(sign) {
				t.Errorf("%s, %s: got %q, want %q", agent, m.marker, sign, m.sign)
			}
			contains(t, strings.Join(got.Screen, "\n"), m.shows)
		}
	}
}

func TestTheManualsRecipeSpeaksOnceForEachReason(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/agents.md")
	if err != nil {
		t.Fatal(err)
	}
	recipe := regexp.MustCompile("(?s)```sh\nboringterminal events (.*?)```").FindStringSubmatch(string(page))
	if recipe == nil {
		t.Fatal("the page has no recipe over events")
	}
	in := testbed.NewInstance(t)
	testbed.WriteFile(t, in.Bin+"/notify-send", "#!/bin/sh\necho \"$2\"\n", 0o700)
	events, probe := in.Command("events"), fmt.Sprint(in.Open("cat"))
	log := testbed.Start(t, events)
	n := 0
	testbed.Eventually(t, "a first event", func() bool {
		n++
		in.Run("rename", probe, fmt.Sprint("probe", n))
		return log.Log() != ""
	})
	id := in.Open("--title", "job", "sh", "-c", `printf '\a'; read -r _; boringterminal status blocked --msg '$(Deploy)?'; read -r _`)
	in.AwaitState(id, "needs-you")
	in.Run("rename", fmt.Sprint(id), "renamed")
	in.Send(id, "")
	in.Run("wait", fmt.Sprint(id), "--until", "blocked", "--timeout", "40s")
	in.Run("close", fmt.Sprint(id))
	testbed.Eventually(t, "the close", func() bool { return strings.Contains(log.Log(), `"closed"`) })
	testbed.WriteFile(t, in.Home+"/events", log.Log(), 0o600)
	equal(t, "what was said", script(t, in, "sh", "-c", "cat events "+recipe[1]), "job: bell\nrenamed: $(Deploy)?\n")
}
