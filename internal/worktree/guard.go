package worktree

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// noHooks is given to every git. Even the user's own hooks are off, since many run the repository's.
var noHooks = []string{"core.hooksPath=/dev/null", "core.fsmonitor=false", "submodule.recurse=false", "gc.auto=0", "maintenance.auto=false"}

// These settings name a program that a checkout or a status would run.
var (
	filterSetting = regexp.MustCompile(`^filter\.(.*)\.(smudge|clean|process)$`)
	hookSetting   = regexp.MustCompile(`^hook\.(.*)\.command$`)
	// A partial clone fetches as it checks out.
	fetchSetting = regexp.MustCompile(`^(core\.(sshcommand|gitproxy|askpass|alternaterefscommand)|credential\.(.*\.)?helper|remote\..*\.(uploadpack|vcs)|protocol\.(.*\.)?allow)$`)
)

// guarded returns a git that runs no program named by the repository's own config, and the filters
// that this turns off. The user's filters, such as Git LFS, still run.
func (g git) guarded(ctx context.Context) (_ git, skipped []string, err error) {
	g.settings = nil
	out, err := g.run(ctx, "config", "--list", "--show-scope", "-z")
	if err != nil {
		return g, nil, err
	}
	users := map[string]string{} // they are listed before the repository's
	for items := strings.Split(out, "\x00"); len(items) >= 2; items = items[2:] {
		scope := items[0]
		name, value, _ := strings.Cut(items[1], "\n")
		hook := hookSetting.FindStringSubmatch(name)
		if scope != "local" && scope != "worktree" && hook == nil {
			users[name] = value
			continue
		}
		var overrides []string
		if filter := filterSetting.FindStringSubmatch(name); filter != nil {
			overrides = []string{name + "=" + users[name]}
			if users[name] == "" {
				overrides, skipped = append(overrides, "filter."+filter[1]+".required=false"), append(skipped, filter[1])
			}
		} else if hook != nil {
			overrides = []string{"hook." + hook[1] + ".enabled=false"}
		} else if fetchSetting.MatchString(name) {
			g.env = append(slices.Clip(g.env), "GIT_ALLOW_PROTOCOL=")
		}
		if overrides != nil && strings.Contains(name, "=") { // git would split -c's argument there
			return g, nil, errors.New("the repository's config names a program that cannot be turned off: " + name)
		}
		g.settings = append(g.settings, overrides...)
	}
	slices.Sort(skipped)
	return g, slices.Compact(skipped), nil
}
