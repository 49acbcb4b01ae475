package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"boringterminal/internal/config/themefile"
	"boringterminal/internal/disk"
	"boringterminal/internal/theme"
)

// A themePair names the themes for a light and for a dark system. An empty name is our own.
type themePair struct{ light, dark string }

// sideName is a part of Ghostty's "light:NAME,dark:NAME".
var sideName = regexp.MustCompile(`(?i)(?:^|,)\s*(light|dark)\s*:([^,]*)`)

func setTheme(c *Config, value string) error {
	text := unquote(value)
	switch word := Appearance(canonical(text)); word {
	case Light, Dark:
		c.Theme = word
	case FollowSystem, "auto", "follow-system":
		c.Theme = FollowSystem
	case "":
		return badValue(text, "light, dark, system, or a theme's name or path")
	default:
		sides := sideName.FindAllStringSubmatch(text, 2)
		if sides == nil {
			c.named = themePair{text, text}
		}
		for _, side := range sides {
			if strings.EqualFold(side[1], "light") {
				c.named.light = unquote(side[2])
			} else {
				c.named.dark = unquote(side[2])
			}
		}
	}
	return nil
}

// Colors returns the chosen theme with the colour overrides applied. systemDark matters
// only when the theme follows the system.
func (c Config) Colors(systemDark bool) theme.Theme {
	name := cmp.Or(c.sides.light, c.named.light, string(Light))
	if c.Theme == Dark || c.Theme == FollowSystem && systemDark {
		name = cmp.Or(c.sides.dark, c.named.dark, string(Dark))
	}
	colors := theme.Colors{}
	maps.Copy(colors, c.themes[name])
	base := colors.Base()
	if canonical(name) == string(Light) {
		base = theme.Light()
	}
	if _, ok := c.colors[theme.Foreground]; ok {
		delete(colors, theme.Selection) // it was chosen to suit another
	}
	maps.Copy(colors, c.colors)
	t := colors.Over(base)
	t.MinimumContrast = cmp.Or(c.minimumContrast, t.MinimumContrast)
	return t
}

// themeNames returns the themes that must be read for a line.
func (l line) themeNames() []string {
	if !strings.HasSuffix(l.Key, "theme") {
		return nil
	}
	c := lines{l}.config()
	return slices.DeleteFunc(slices.Compact([]string{c.named.light, c.named.dark, c.sides.light, c.sides.dark}), isPlainTheme)
}

func isPlainTheme(name string) bool {
	word := Appearance(canonical(name))
	return word == "" || word == Light || word == Dark
}

// A themeLoader reads themes by name or path. The zero value knows only our own.
type themeLoader struct {
	configDir string
	folders   []string
	files     []string // those that were tried
	hung      bool     // a disk did not answer, so it is worth trying again
}

func newThemeLoader(configFile string) *themeLoader {
	dir := filepath.Dir(configFile)
	return &themeLoader{configDir: dir, folders: themefile.Folders(dir, os.Getenv)}
}

// loadThemes reads the themes that r names. A line whose theme cannot be had becomes a bad one.
func (r *reading) loadThemes(loader *themeLoader) {
	var good lines
	for _, l := range r.good {
		report := func(err error) { r.problems = append(r.problems, Problem{l.number, l.Key + ": " + err.Error()}) }
		usable := true
		for _, name := range l.themeNames() {
			t, err := loader.load(name)
			if problem := cmp.Or(err, t.Warning); problem != nil && usable {
				report(problem)
			}
			usable = usable && err == nil
			if l.Themes == nil {
				l.Themes = map[string]theme.Colors{}
			}
			l.Themes[name] = t.Colors
		}
		if usable {
			good = append(good, l)
		} else {
			r.badKeys[l.Key] = true
		}
	}
	r.good = good
	slices.SortStableFunc(r.problems, func(a, b Problem) int { return a.Line - b.Line })
	r.problems = r.problems[:min(len(r.problems), maxProblems)]
}

func (t *themeLoader) load(name string) (themefile.Theme, error) {
	candidates, err := t.find(name)
	for _, entry := range candidates {
		if entry.Path != "" {
			t.files = append(t.files, entry.Path)
		}
		found, readErr := entry.Read()
		if readErr == nil {
			return found, nil
		}
		err = cmp.Or(err, readErr)
	}
	t.hung = t.hung || errors.Is(err, disk.ErrHung)
	return themefile.Theme{}, err
}

// find returns the files that a name may mean, best first, or why there is none.
func (t *themeLoader) find(name string) ([]themefile.Entry, error) {
	if own := themefile.Matching(themefile.Own(), name); own != nil {
		return own, nil
	}
	path := expandHome(name)
	if !filepath.IsAbs(path) {
		path = filepath.Join(t.configDir, path)
	}
	if strings.Contains(name, "/") && t.configDir != "" {
		return []themefile.Entry{{Name: name, Path: path}}, nil
	}
	installed, err := themefile.Installed(t.folders)
	if err != nil {
		return nil, err
	}
	if found := themefile.Matching(installed, name); found != nil {
		return found, nil
	}
	if t.configDir != "" && strings.Trim(filepath.Ext(name), ".") != "" {
		return []themefile.Entry{{Name: name, Path: path}}, nil // a file beside the config
	}
	return nil, unknownTheme(name, slices.Concat([]themefile.Entry{{Name: string(Light)}, {Name: string(Dark)}, {Name: string(FollowSystem)}}, themefile.Own(), installed))
}

func unknownTheme(name string, known []themefile.Entry) error {
	message := fmt.Sprintf("no theme is called %.60q", name)
	folded := themefile.Fold(name)
	for _, e := range known {
		if isNear(folded, themefile.Fold(e.Name)) {
			return fmt.Errorf("%s; the nearest is %q", message, e.Name)
		}
	}
	return errors.New(message + "; `boringterminal themes` lists them")
}

// A ThemeInfo describes a theme that can be named.
type ThemeInfo struct {
	Name string `json:"name"`
	Dark bool   `json:"dark"`
	Path string `json:"path,omitempty"` // empty for one of our own
}

// Themes returns our own themes, and then by name those that are installed. Of two with one name, it gives the one that the name means.
func Themes(configFile string) ([]ThemeInfo, error) {
	installed, err := themefile.Installed(newThemeLoader(configFile).folders)
	slices.SortStableFunc(installed, func(a, b themefile.Entry) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	list := []ThemeInfo{{Name: string(Dark), Dark: true}, {Name: string(Light)}}
	listed := map[string]bool{}
	for _, e := range append(themefile.Own(), installed...) {
		if listed[e.Name] || isPlainTheme(e.Name) {
			continue
		}
		if t, err := e.Read(); err == nil {
			list, listed[e.Name] = append(list, ThemeInfo{e.Name, t.Colors.IsDark(), e.Path}), true
		}
	}
	return list, err
}
