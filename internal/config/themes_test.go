package config

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"boringterminal/internal/config/themefile"
	"boringterminal/internal/theme"
	"boringterminal/internal/vt/grid"
)

// installThemes makes a home with a theme for each terminal, and returns the path of its config file.
func installThemes(t *testing.T) string {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_DATA_DIRS", home+"/share")
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "GHOSTTY_RESOURCES_DIR"} {
		t.Setenv(name, "")
	}
	for path, text := range map[string]string{
		"share/ghostty/themes/Test Dusk 2.0":                                  "background = 010101\nforeground = fff",
		".config/kitty/themes/Test_Noon.conf":                                 "\ufeffbackground #fefefe\r\nforeground #000\r\n",
		".config/kitty/kitty.conf":                                            "font_size 11",
		".config/alacritty/themes/themes/test_night.toml":                     "[colors.primary]\nbackground = '#030303'\nforeground = '#ffffff'",
		".config/alacritty/themes/themes/Test_Noon.toml":                      "[colors.primary]\nbackground = '#fdfdfd'\nforeground = '#000000'",
		"Applications/Ghostty.app/Contents/Resources/ghostty/themes/Test Mac": "background = 040404\nforeground = fff",
		"ours/beside.conf":                                                    "background #050505\nforeground #fff",
	} {
		write(t, filepath.Join(home, path), text)
	}
	return home + "/ours/config"
}

// grounds returns the red of the background on a light system and on a dark one.
func grounds(c Config) string {
	return fmt.Sprintf("%02x %02x", c.Colors(false).Palette.Background.R, c.Colors(true).Palette.Background.R)
}

func TestThemesAreFoundByNameOrPath(t *testing.T) {
	path := installThemes(t)
	for text, want := range map[string]string{
		"theme = Test Dusk 2.0":                            "01 01",
		`theme = "test-noon"`:                              "fe fe",
		"theme = Test_Noon.toml":                           "fd fd",
		"theme = TestMac":                                  "04 04",
		"theme = beside.conf":                              "05 05",
		"theme = ~/.config/kitty/themes/Test_Noon.conf":    "fe fe",
		"theme = ../share/ghostty/themes/Test Dusk 2.0":    "01 01",
		"theme = Boring Black":                             "00 00",
		"light-theme = test noon\ndark-theme = test night": "fe 03",
		"theme = dark:test night, light:test noon":         "fe 03",
		"theme = dark\ndark-theme = test night":            "03 03",
		"theme = test night\nlight-theme = light":          "fd 03",
		"theme = test night\nbackground = #090909":         "09 09",
	} {
		write(t, path, text)
		if c, problems := Load(path); grounds(c) != want || problems != nil {
			t.Errorf("%q gives %s and %v; want %s", text, grounds(c), problems, want)
		}
	}

	list, err := Themes(path)
	list = slices.DeleteFunc(list, func(i ThemeInfo) bool { return !strings.HasPrefix(i.Path, os.Getenv("HOME")) })
	var got []string
	for _, i := range list {
		got = append(got, fmt.Sprint(i.Name, " ", i.Dark, " ", filepath.Ext(i.Path)))
	}
	if want := []string{"Test Dusk 2.0 true .0", "Test Mac true ", "test_night true .toml", "Test_Noon false .conf"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("the list is %q, with %v", got, err)
	}
}

func TestWhatIsNoThemeChangesNothing(t *testing.T) {
	path := installThemes(t)
	f := Open(path)
	write(t, path, "theme = beside.conf\n")
	f.Reload()
	for value, want := range map[string]string{
		"kitty":                      "kitty.conf is no theme: it sets no foreground",
		"test nihgt":                 `the nearest is "test_night"`,
		"drak":                       `the nearest is "dark"`,
		"unheard of":                 "`boringterminal themes` lists them",
		"/no/such":                   "/no/such does not exist",
		"~/share":                    "is not a plain file",
		"light:nope,dark:test night": "no theme is called",
	} {
		write(t, path, "theme = "+value+"\n")
		if c, problems := f.Reload(); grounds(c) != "05 05" || len(problems) != 1 || !strings.Contains(problems[0].String(), want) {
			t.Errorf("%q gives %s and %v; want %s", value, grounds(c), problems, want)
		}
	}
}

func TestSavingAThemeAppliesIt(t *testing.T) {
	path := installThemes(t)
	write(t, path, "theme = test noon\n")
	await := awaitConfig(t, Open(path), grounds)
	await("fe fe")
	write(t, os.Getenv("HOME")+"/.config/kitty/themes/Test_Noon.conf", "background #f0f0f0\nforeground #000")
	await("f0 f0")
}

func TestOurThemesAreReadable(t *testing.T) {
	for _, entry := range append(themefile.Own(), themefile.Entry{Name: "light"}, themefile.Entry{Name: "dark"}) {
		c, problems := Parse([]byte("theme = " + entry.Name))
		if problems != nil {
			t.Fatal(problems)
		}
		look := c.Colors(true)
		check := func(what string, ink grid.RGB, least float64, grounds ...grid.RGB) {
			for _, ground := range grounds {
				if got := theme.Contrast(ink, ground); got < least {
					t.Errorf("%s: %s %v on %v has contrast %.2f; want %v", entry.Name, what, ink, ground, got, least)
				}
			}
		}
		p := look.Palette
		grounds := []grid.RGB{look.Sidebar, look.Hover, look.Selected, look.Panel, look.Field}
		check("text", look.Text, 7, grounds...)
		check("dim text", look.Dim, 4.5, grounds...)
		check("faint text", look.Faint, 3, grounds...)
		check("an error", look.Error, 4.5, look.Panel)
		check("the foreground", p.Foreground, 4.5, p.Background, look.Selection, look.Match, look.CurrentMatch)
		check("black on the bars of tmux and htop", p.Colors[0], 4.5, p.Colors[2], p.Colors[3], p.Colors[6])
		for i := 1; i < 16; i++ {
			least := 4.5
			if !look.Dark && slices.Contains([]int{2, 3, 6, 7, 15}, i) {
				least = 3 // these are grounds too
			}
			check(fmt.Sprint("colour ", i), p.Colors[i], least, p.Background)
		}
	}
}
