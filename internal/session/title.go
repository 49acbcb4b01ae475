package session

import (
	"os/user"
	"path/filepath"
	"strings"
	"sync"

	"boringterminal/internal/paths"
)

var username = sync.OnceValue(func() string {
	if me, err := user.Current(); err == nil {
		return me.Username
	}
	return ""
})

// A location is what a row shows anyway. An empty user stands for any.
type location struct{ user, host, dir string }

// repeatedBy reports whether a title says no more than the location, as a stock prompt's
// "me@box: ~/src" does.
func (l location) repeatedBy(title string) bool {
	if inner, rest, ok := strings.Cut(title, "] "); ok && strings.HasPrefix(inner, "[") { // fish, over ssh
		title = inner[1:] + ":" + rest
	}
	who, rest := title, ""
	if end := strings.IndexAny(title, ": "); end >= 0 {
		who, rest = title[:end], strings.TrimLeft(title[end:], ": ")
	}
	if !l.namedBy(who) {
		return l.spelledBy(title)
	}
	// A path here is the prompt's, even if a command has moved on from it.
	isPath := strings.IndexAny(rest, "~/") == 0 && !strings.Contains(rest, " ")
	return rest == "" || isPath && l.dir != "" || l.spelledBy(rest)
}

// namedBy reports whether text is the host, or the user at the host.
func (l location) namedBy(text string) bool {
	name, host, hasUser := strings.Cut(text, "@")
	if !hasUser {
		host = text
	}
	short := func(host string) string {
		first, _, _ := strings.Cut(host, ".")
		return first
	}
	sameHost := strings.EqualFold(host, l.host) || strings.EqualFold(host, short(l.host)) || strings.EqualFold(short(host), l.host)
	return host != "" && sameHost && (!hasUser || l.user == "" || name == l.user)
}

// spelledBy reports whether text is the folder: whole, from home, by its last parts, or shortened as shells do.
func (l location) spelledBy(text string) bool {
	if l.dir == "" || text == "" {
		return false
	}
	if tail := strings.TrimLeft(text, ".…"); text == "~" || text == l.dir || tail != text && strings.Contains(tail, "/") && strings.HasSuffix(l.dir, tail) {
		return true
	}
	parts := strings.Split(strings.TrimPrefix(strings.TrimPrefix(text, "~/"), "/"), "/")
	whole := strings.Split(l.dir, "/")
	if len(parts) > len(whole) || parts[len(parts)-1] != whole[len(whole)-1] {
		return false
	}
	for i, part := range parts {
		if !strings.HasPrefix(whole[len(whole)-len(parts)+i], part) {
			return false
		}
	}
	return true
}

// ownTitle returns the title that a program has set, unless it only repeats where the session is.
func (a *activity) ownTitle(host, dir string) string {
	title := a.core.term.Title()
	switch {
	case title == "", title == a.formerTitle, host != "" && location{"", host, dir}.repeatedBy(title):
		return ""
	case host != "" && title != a.idleTitle:
		return title
	}
	here, atPrompt := location{username(), hostname(), a.localFolder()}, location{username(), hostname(), a.report.Path}
	if here.repeatedBy(title) || atPrompt.repeatedBy(title) {
		return ""
	}
	return title
}

func folderName(host, dir string) string {
	switch {
	case dir == "":
		return host
	case host == "" && dir == paths.Home():
		return "~"
	}
	return filepath.Base(dir)
}
