package main

import (
	"os"
	"strings"
	"testing"
)

func TestTheManualGivesWhatIsChecked(t *testing.T) {
	page, err := os.ReadFile("../../docs/agents.md")
	if err != nil {
		t.Fatal(err)
	}
	wants := []string{resumeHook}
	for _, a := range agents {
		wants = append(wants, " "+a.version+" |")
	}
	for _, want := range wants {
		if !strings.Contains(string(page), want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestAsciicastKeepsCharactersWholeAndEndsAtTheLastMark(t *testing.T) {
	got := asciicast([]byte("a東b\x1blater"), "0.5 2\n0.25 4\n1 5\n", []mark{{"first", 1}, {"last", 6}})
	_, events, _ := strings.Cut(string(got), "\n")
	if want := `[0.500,"o","a"]
[0.500,"m","first"]
[0.750,"o","東b\u001b"]
[0.750,"m","last"]
`; events != want {
		t.Errorf("got:\n%s", events)
	}
}
