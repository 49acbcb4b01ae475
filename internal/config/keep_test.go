package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/disk"
)

const careful = "theme = dark\nscrollback = 100000\nsave-scrollback = false\nfont-size = 12\n"

// brief returns the four settings of careful.
func brief(c Config) string {
	return fmt.Sprint(c.Theme, " ", c.Scrollback, c.SaveScrollback, c.FontSize)
}

// edit returns the settings just after a file's text changes, and those and the problems much later.
func edit(from, to string) (atOnce, later Config, problems []Problem) {
	var k keeper
	now := time.Now()
	k.take(read(from, &themeLoader{}), now)
	k.take(read(to, &themeLoader{}), now)
	atOnce = k.Lines.config()
	if k.waiting {
		k.take(read(to, &themeLoader{}), now.Add(steadyTime))
	}
	later = k.Lines.config()
	return atOnce, later, k.take(read(to, &themeLoader{}), now.Add(time.Hour))
}

func TestWhatAnEditChanges(t *testing.T) {
	const same = "dark 100000 false 12"
	replace := func(old, with string) string { return strings.Replace(careful, old, with, 1) }
	for _, c := range []struct{ text, atOnce, later, problem string }{
		{replace("100000", "200k"), same, same, "line 2"},
		{replace("100000", ""), same, same, "line 2"},
		{replace("back = false", "back: false"), same, same, "there is no ="},
		{replace("save-scrollback", "save-scrolback"), same, same, "the nearest is save-scrollback"},
		{replace("scrollback =", "history ="), same, same, "scrollback keeps its value"},
		{replace("theme", "tehme"), same, same, "the nearest is theme"},
		{replace("12", "twelve"), same, same, "line 4"},
		{replace("dark\n", "dark"), same, same, "line 1"},
		{"scrollback = 5\n" + replace("100000", "200k"), same, same, "line 3"},
		{"scrollback = 5\n" + replace("scrollback", "scrolback"), same, same, "line 3"},
		{strings.Repeat("\x00", 60), "system 100000 false 14", "system 100000 false 14", "not UTF-8"},
		{"", same, "system 100000 false 14", "empty or missing"},
		{"theme = dark\nscrollback = 10", same, "dark 100000 false 14", "in the middle of a line"},
		{"<<<<<<< HEAD\n" + careful + "=======\nscrollback = 100\nsave-scrollback = true\n>>>>>>> theirs\n", same, same, "merge conflict"},
		{careful + "scrollback = 100\n>>>>>>>\n", same, same, "merge conflict"},

		{"# Nothing.\n", "system 100000 false 14", "system 10000 true 14", ""},
		{"theme = dark\n", "dark 100000 false 14", "dark 10000 true 14", ""},
		{"theme = light\nscrollback = 20", "light 100000 false 14", "light 20 true 14", ""},
		{replace("scrollback", "# scrollback"), same, "dark 10000 false 12", ""},
		{replace("theme = dark\n", ""), "system 100000 false 12", "system 100000 false 12", ""},
		{replace("100000", "50"), "dark 50 false 12", "dark 50 false 12", ""},
		{replace("false", "true") + "junk\n", "dark 100000 true 12", "dark 100000 true 12", "line 5"},
		{replace("dark", "light") + "tehme = x\n", "light 100000 false 12", "light 100000 false 12", "line 5"},
	} {
		atOnce, later, problems := edit(careful, c.text)
		if brief(atOnce) != c.atOnce || brief(later) != c.later || !strings.Contains(fmt.Sprint(problems), c.problem) || (c.problem == "") != (problems == nil) {
			t.Errorf("%q gives %s, then %s and %v; want %s, then %s and %q", c.text, brief(atOnce), brief(later), problems, c.atOnce, c.later, c.problem)
		}
	}
}

func TestASlipAcrossARestartKeepsScreensOffTheDisk(t *testing.T) {
	for text, saves := range map[string]bool{
		"": false, "\x00\x00\x00": false, "keep-screens = false\n": false, "save-scrollback = flase\n": false, careful: false,
		"# Nothing.\n": true, "theme = dark\n": true, "save-scrollback = true\njunk\n": true,
	} {
		k, now := keeper{State: NotSaving()}, time.Now()
		k.take(read(text, &themeLoader{}), now)
		k.take(read(text, &themeLoader{}), now.Add(steadyTime))
		if c := k.Lines.config(); c.SaveScrollback != saves || c.SaveUnsure {
			t.Errorf("%q gives save-scrollback = %v, unsure: %v", text, c.SaveScrollback, c.SaveUnsure)
		}
	}
}

func TestASaveSeenAtEveryByteDestroysNothing(t *testing.T) {
	for _, saved := range []string{careful, "# More.\n" + strings.Replace(careful, "100000", "200000", 1)} {
		var k keeper
		now := time.Now()
		k.take(read(careful, &themeLoader{}), now)
		for n := range len(saved) + 1 {
			now = now.Add(steadyTime / 2)
			k.take(read(saved[:n], &themeLoader{}), now)
			if c := k.Lines.config(); c.Scrollback < 100000 || c.SaveScrollback {
				t.Fatalf("%q gives %s", saved[:n], brief(c))
			}
		}
		if want, _ := Parse([]byte(saved)); !reflect.DeepEqual(k.Lines.config(), want) {
			t.Errorf("it ends as %+v", k.Lines.config())
		}
	}
}

func TestASlipAtTheStartNeitherSavesNorDeletes(t *testing.T) {
	for text, want := range map[string]bool{
		"save-scrollback: false": true, "save-scrollback = flase": true, "sve-scrollback = false": true,
		"save scrollback false": true, "dont-save-scrollback = true": true, "\x00s\x00a\x00v\x00e\x00-\x00s\x00c\x00r\x00o\x00l": true,
		"font-size = big": false, "scrollback = 200k": false, "": false,
	} {
		if c, _ := Parse([]byte(text)); c.SaveUnsure != want || c.SaveScrollback == want {
			t.Errorf("%q saves: %v, unsure: %v", text, c.SaveScrollback, c.SaveUnsure)
		}
	}
	for text, want := range map[string][2]bool{"": {false, true}, "save-scrollback = no\n": {false, false}, "theme = dark\n": {true, false}} {
		if _, c, _ := edit("save-scrollback: no\n", text); [2]bool{c.SaveScrollback, c.SaveUnsure} != want {
			t.Errorf("mended to %q, it saves: %v, unsure: %v", text, c.SaveScrollback, c.SaveUnsure)
		}
	}
}

func TestValuesInForceOutlastAnUpgradeAndAnUnreadableFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config")
	write(t, path, careful)
	old := Open(path)
	want, _ := old.Reload()
	write(t, path, strings.NewReplacer("100000", "200k", "back = false", "back: false").Replace(careful))
	old.Reload()

	var state State
	data, err := json.Marshal(old.State())
	if err = errors.Join(err, json.Unmarshal(data, &state)); err != nil {
		t.Fatal(err)
	}
	upgraded := Open(path)
	upgraded.Restore(state)
	if got, problems := upgraded.Reload(); len(problems) != 2 || !reflect.DeepEqual(got, want) {
		t.Errorf("the upgrade gives %+v, %v", got, problems)
	}
	if err := errors.Join(os.Remove(path), os.Mkdir(path, 0o700)); err != nil {
		t.Fatal(err)
	}
	if got, problems := upgraded.Reload(); len(problems) != 1 || !reflect.DeepEqual(got, want) {
		t.Errorf("a folder gives %+v, %v", got, problems)
	}
}

// awaitConfig watches f, and returns a function that waits until it has some settings.
func awaitConfig(t *testing.T, f *File, describe func(Config) string) func(want string) {
	loaded := make(chan Config, 100)
	watch, err := f.Watch(func() {
		c, _ := f.Reload()
		loaded <- c
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { watch.Close() })
	return func(want string) {
		t.Helper()
		for deadline := time.After(time.Minute); ; {
			select {
			case c := <-loaded:
				if describe(c) == want {
					return
				}
			case <-deadline:
				t.Fatalf("the settings never became %s", want)
			}
		}
	}
}

func TestWatchCallsAgainWhenARemovalIsDue(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "config")
	write(t, path, careful)
	await := awaitConfig(t, Open(path), brief)
	await("dark 100000 false 12")
	write(t, path, "# Nothing.\n")
	await(brief(Default()))
}

func TestAHungDiskChangesNothingUntilItAnswers(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "config")
	write(t, path, careful)
	f := Open(path)
	f.Reload()
	write(t, path, "theme = light\n"+strings.TrimPrefix(careful, "theme = dark\n"))

	answer := make(chan struct{})
	if _, err := disk.Do(dir, func() (struct{}, error) { return <-answer, nil }); !errors.Is(err, disk.ErrHung) {
		t.Fatal(err)
	}
	if _, problems := f.Reload(); !strings.Contains(fmt.Sprint(problems), path+" does not answer") {
		t.Errorf("the problems are %v", problems)
	}
	await := awaitConfig(t, f, brief)
	await("dark 100000 false 12")
	close(answer)
	await("light 100000 false 12")
}
