package config

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"

	"boringterminal/internal/action"
	"boringterminal/internal/config/textfile"
	"boringterminal/internal/input"
	"boringterminal/internal/theme"
	"boringterminal/internal/vt/grid"
)

const clean = `# Everything.
font-family = Noto Sans Mono
font-size = 12.5
theme = dark
background = #102030
color-200 = #aabbcc
scrollback = 50000
save-scrollback = false
shell = /opt/My_Shell --login
shell-integration = false
option-as-alt = left
long-command = 90s
silence = 20s
show-working = true
keep-awake = false
typing-guard = false
screen-checksums = true
key-new-session = cmd+n f2
key-clear = none
line-height = 1.25
ligatures = false
font-features = ss01 -calt cv01=2
minimum-contrast = 3
padding = 4 2
cursor-shape = bar
dim-unfocused = false
character-widths = true
copy-on-select = true
close-on-exit = true
send-shift+enter = a\e\r
open-f6 = git diff
`

var cleanConfig = Config{
	LineHeight: 1.25, minimumContrast: 3, Padding: Padding{4, 2}, CursorShape: grid.BarCursor, CharacterWidths: true, CopyOnSelect: true, CloseOnExit: true,
	ligatures: new(false), FontFeatures: "ss01 -calt cv01=2",
	shortcuts:  map[action.ID]Shortcut{"send-shift+enter": {Text: "a\x1b\r"}, "open-f6": {Command: []string{"git", "diff"}}},
	FontFamily: "Noto Sans Mono", FontSize: 12.5, Theme: Dark, Scrollback: 50000, Shell: "/opt/My_Shell --login",
	OptionAsAlt: OptionKeys{Left: true}, LongCommand: 90 * time.Second, Silence: 20 * time.Second, ShowWorking: true, ScreenChecksums: true,
	colors: theme.Colors{theme.Background: {R: 0x10, G: 0x20, B: 0x30}, 200: {R: 0xaa, G: 0xbb, B: 0xcc}},
	bindings: []binding{{action.NewSession, []string{"cmd+n", "f2"}}, {action.Clear, nil},
		{"send-shift+enter", []string{"shift+enter"}}, {"open-f6", []string{"f6"}}},
}

func TestEverySpellingReadsTheSame(t *testing.T) {
	eachLine := func(replacement string) string {
		return regexp.MustCompile(`(?m)^(.*) = (.*)$`).ReplaceAllString(clean, replacement)
	}
	utf16, err := encoding.UTF16(encoding.LittleEndian, encoding.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":         clean,
		"CRLF":          strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":            strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":           "\ufeff" + strings.TrimSpace(strings.TrimPrefix(clean, "# Everything.\n")),
		"UTF-16":        utf16,
		"tight":         eachLine("$1=$2"),
		"loose":         eachLine("\t$1\u00a0=  $2 \u200b"),
		"no-break":      strings.ReplaceAll(clean, " ", "\u00a0"),
		"double quotes": eachLine(`$1 = "$2"`),
		"single quotes": eachLine(`'$1' = '$2' # why`),
		"curly quotes":  eachLine(`$1 = “$2”`),
		"comments":      eachLine(`$1 = $2  # why = "so"`),
		"keys": regexp.MustCompile(`(?m)^\S+`).ReplaceAllStringFunc(clean, func(key string) string {
			return strings.ToUpper(strings.ReplaceAll(key, "-", "_"))
		}),
		"values": strings.NewReplacer("dark", "Dark", "false", "OFF", "true", "Yes", "left", "LEFT", "none", "None", "12.5", "12,5 pt",
			"50000", "50,000", "90s", "1M 30S", "#aabbcc", "ABC", "color", "colour", "cmd+n f2", "cmd + n, f2").Replace(clean),
	} {
		if got, problems := Parse([]byte(text)); problems != nil || !reflect.DeepEqual(got, cleanConfig) {
			t.Errorf("%s: got %+v, %v", name, got, problems)
		}
	}
}

func TestBadLinesAreNamedAndTheRestApplies(t *testing.T) {
	for line, want := range map[string]string{
		"fnot-size = 3":        `unknown key "fnot-size"; the nearest is font-size`,
		"scrollback_lines = 3": "the nearest is scrollback",
		"selection = #fff":     "the nearest is selection-color",
		"line-height = 20":     "a factor from", "padding = 1 2 3": "one number, or two", "font-features = ligatures": "a feature such as",
		"send-a = b": "needed for typing", "send-cmd+kk = b": "not a shortcut", `send-f2 = \q`: "not an escape", `send-f2 = "a`: "not closed", "open-f2 =": "no command",
		"key-new-sesion = cmd+n":  "the nearest is key-new-session",
		"color-256 = #fff":        "unknown key",
		"[window]":                "unknown key",
		"font-size: 12":           "there is no =; write font-size = VALUE",
		"font-size = NaN":         "a size from 4 to 96",
		"font-size =":             "a size from 4 to 96",
		"scrollback = 1,5":        "a number of lines from 0 to 1000000",
		"scrollback = -1":         "a number of lines",
		"theme = \x1b[31m":        `theme: no theme is called "\x1b[31m"`,
		"background = #12345":     "a colour such as",
		"long-command = true":     "off or a time",
		"option-as-alt = up":      "left, right, both or none",
		"screen-checksums = sure": "true or false",
		`shell = "/bin/sh -l`:     "a quote is not closed",
		"editor: vi --cmd=x":      "there is no =",
		"key-clear = k":           "needed for typing",
		"key-clear = cmd+kk":      "not a shortcut",
		"font-family = caf\xe9":   "not UTF-8",
	} {
		got, problems := Parse([]byte("\r\n" + line + "\r\nshell = zsh"))
		wantConfig := Default()
		wantConfig.Shell = "zsh"
		if len(problems) != 1 || !strings.HasPrefix(problems[0].String(), "config line 2: ") ||
			!strings.Contains(problems[0].Message, want) || !reflect.DeepEqual(got, wantConfig) {
			t.Errorf("%q gives %+v and %v; want %q", line, got, problems, want)
		}
	}
}

func TestOnlyANearKeyIsSuggested(t *testing.T) {
	for key, want := range map[string]string{
		"tehme": "theme", "shel": "shell", "scrolback": "scrollback", "savescrollback": "save-scrollback", "fontsize": "font-size",
		"background-color": "background", "new-session": "key-new-session", "color1": "color-1", "keepawake": "keep-awake",

		"bell": "", "opacity": "", "background-opacity": "", "cursor-style": "", "font-style": "", "font": "", "term": "", "x": "", "": "",
	} {
		if got, _ := nearKey(key); got != want {
			t.Errorf("%q is near %q; want %q", key, got, want)
		}
	}
}

func TestColors(t *testing.T) {
	if Default().Colors(true) != theme.Dark() || Default().Colors(false) != theme.Light() {
		t.Error("the default must follow the system")
	}
	got := cleanConfig.Colors(false)
	if !got.Dark || got.Palette.Background != cleanConfig.colors[theme.Background] ||
		got.Palette.Colors[200] != cleanConfig.colors[200] || got.Sidebar == theme.Dark().Sidebar {
		t.Errorf("overrides give %+v", got)
	}
}

func TestKeymap(t *testing.T) {
	keymap := cleanConfig.Keymap(action.Linux)
	for code, want := range map[input.Code]action.ID{'n': action.NewSession, 't': action.None, 'k': action.None, 'w': action.CloseSession} {
		if got := keymap.Lookup(input.Key{Code: code, Mods: input.Ctrl | input.Shift}); got != want {
			t.Errorf("Ctrl+Shift+%c runs %q; want %q", code, got, want)
		}
	}
}

func TestShortcutsOfTheUsersOwn(t *testing.T) {
	for line, want := range map[string]string{
		`send-ctrl+_ = "ls # a " # why`:          "ls # a ",
		`Send_Ctrl + _ = it's \"so\"\n`:          "it's \"so\"\n",
		`send-ctrl+underscore = '\x01\u00e9\\e'`: "\x01é\\e",
		`open-ctrl+_ = sh -c 'git diff | less'`:  "sh|-c|git diff | less",
	} {
		c, problems := Parse([]byte(line))
		for _, system := range []action.System{action.Linux, action.Mac} {
			s, _ := c.Shortcut(c.Keymap(system).Lookup(input.Key{Code: '-', Shifted: '_', Mods: input.Ctrl | input.Shift}))
			if got := s.Text + strings.Join(s.Command, "|"); got != want || problems != nil {
				t.Errorf("%s gives %q and %v", line, got, problems)
			}
		}
	}
}

func TestLigaturesFollowTheFont(t *testing.T) {
	for text, want := range map[string]bool{"": false, "ligatures = on": true, "font-family = Fira Code": true, "font-family = Fira Code\nligatures = off": false} {
		if c, _ := Parse([]byte(text)); c.Ligatures() != want {
			t.Errorf("%q gives %v", text, !want)
		}
	}
}

func TestStarterNamesTheSystemsFont(t *testing.T) {
	for system, family := range map[action.System]string{action.Linux: "DejaVu Sans Mono", action.Mac: "Menlo"} {
		if want := "\n# font-family = " + family + "\n"; !strings.Contains(starter(system), want) {
			t.Errorf("the starter lacks %q", want)
		}
	}
}

func TestStarter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "config")
	if err := WriteStarter(path); err != nil {
		t.Fatal(err)
	}
	if got, problems := Load(path); problems != nil || !reflect.DeepEqual(got, Default()) {
		t.Errorf("the starter gives %+v, %v", got, problems)
	}
	for _, system := range []action.System{action.Linux, action.Mac} {
		enabled := regexp.MustCompile(`(?m)^# (\S+ = )`).ReplaceAllString(starter(system), "$1")
		if _, problems := Parse([]byte(enabled)); problems != nil {
			t.Errorf("with every line enabled: %v", problems)
		}
		for _, s := range settings {
			if !strings.Contains(enabled, "\n"+s.key+" = ") {
				t.Errorf("the starter leaves out %s", s.key)
			}
		}
	}

	write(t, path, "scrollback = 5")
	if err := WriteStarter(path); err != nil {
		t.Fatal(err)
	}
	if got, _ := Load(path); got.Scrollback != 5 {
		t.Error("the starter replaced the user's file")
	}
}

func TestFilesThatCannotBeRead(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "huge"), strings.Repeat("#", textfile.MaxSize+1))
	if err := syscall.Mkfifo(filepath.Join(dir, "fifo"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("unmounted", filepath.Join(dir, "dangling")); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]int{"missing": 0, "huge": 1, "fifo": 1, "dangling": 1, ".": 1} {
		if got, problems := Load(filepath.Join(dir, name)); len(problems) != want || got.SaveUnsure != (want > 0) || got.Scrollback != Default().Scrollback {
			t.Errorf("%s gives %+v, %v", name, got, problems)
		}
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{clean, starterText(), "\xff\xfe=\x00", "font-size='", `editor = "a b" 'c\\`, `shell = "" #`, "key-copy = ⌘⇧, ctrl+-,", strings.Repeat("x\n", 30), ">>>>>>>"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, problems := Parse(data)
		if !(MinFontSize <= c.FontSize && c.FontSize <= MaxFontSize) || c.Scrollback < 0 || c.Scrollback > maxScrollback ||
			c.LongCommand < 0 || len(problems) > maxProblems || len(c.bindings) > maxKeys {
			t.Fatalf("out of range: %+v, %v", c, problems)
		}
		last := 0
		for _, p := range problems {
			if p.Line < last || strings.ContainsFunc(p.Message, unicode.IsControl) {
				t.Fatalf("problems are %q", problems)
			}
			last = p.Line
		}
		for _, b := range c.bindings {
			for _, chord := range b.chords {
				if _, err := action.ParseChord(chord, action.Linux); err != nil {
					t.Fatalf("kept a chord that fails on Linux: %v", err)
				}
			}
		}
		// Only a merge conflict puts the whole file in doubt.
		after, problems := Parse([]byte("\n" + string(data) + "\nscrollback = 7"))
		if conflict := len(problems) == 1 && strings.Contains(problems[0].Message, errConflict.Error()); after.Scrollback != 7 && !conflict {
			t.Fatal("a line was lost to the ones before it")
		}
	})
}
