package kit

import (
	"iter"
	"regexp"
	"strings"
	"unicode"

	"boringterminal/internal/safetext"
	"boringterminal/internal/vt/uni"
	"boringterminal/internal/wire"
)

const (
	// maxDepth is how many of a folder's last parts are compared with the other folders'.
	maxDepth = 4
	// between parts the things on one line.
	between = " · "
)

// Names says which session is which in few columns. It knows the whole list, so
// that what it leaves out of a title, a folder or a branch is what the others have too.
type Names struct {
	home string
	host string // goes without saying
	// endings counts the different folders that end in each run of parts.
	endings                    map[string]int
	titles, projects, branches []string
}

// NewNames returns the names for a list of sessions. home is written as ~.
func NewNames(sessions iter.Seq[*wire.Session], home string) *Names {
	n := &Names{home: home, endings: map[string]int{}}
	folders := map[string]bool{}
	for s := range sessions {
		folders[n.path(s)] = true
		n.titles, n.branches = append(n.titles, Safe(s.Title)), append(n.branches, Safe(s.Branch))
	}
	for folder := range folders {
		for depth, last := 1, ""; depth <= maxDepth && last != folder; depth++ {
			last = ending(folder, depth)
			n.endings[last]++
		}
	}
	for folder := range folders {
		n.projects = append(n.projects, n.project(folder))
	}
	return n
}

// On returns the names for rows that are listed under a host, and so need not name it.
func (n *Names) On(host string) *Names {
	on := *n
	on.host = host
	return &on
}

// ending returns the last parts of a path.
func ending(path string, parts int) string {
	start := len(path)
	for ; parts > 0 && start > 0; parts-- {
		start = strings.LastIndexByte(path[:start], '/')
	}
	if parts > 0 || start < 0 || path == "/" {
		return path
	}
	return path[start+1:]
}

// path returns a session's folder without its host.
func (n *Names) path(s *wire.Session) string {
	path := s.Cwd
	if rest, ok := strings.CutPrefix(path, n.home); ok && s.CwdHost == "" && len(n.home) > 1 && (rest == "" || rest[0] == '/') {
		path = "~" + rest
	}
	return tail(safetext.Disarm(path), maxLabel)
}

// project returns the least of a folder's end that tells it from the others.
func (n *Names) project(folder string) string {
	for depth := 1; depth <= maxDepth; depth++ {
		if last := ending(folder, depth); n.endings[last] <= 1 {
			return last
		}
	}
	return ending(folder, 1)
}

// Folder returns a session's whole folder, after its host if it is on another machine.
// A host's own row has the state of its link in the folder's place.
func (n *Names) Folder(s *wire.Session) string {
	if s.Link.Name != "" {
		return linkState(s.Link)
	}
	return n.onHost(s, n.path(s), maxLabel)
}

func (n *Names) onHost(s *wire.Session, path string, cols int) string {
	if s.CwdHost == "" || s.CwdHost == n.host {
		return path
	}
	return strings.TrimSuffix(safetext.Cut(Safe(s.CwdHost), cols)+":"+path, ":")
}

// beforeFolder matches how programs set the folder's name off at the end of a title: "Ready (app)", "Mend it | app".
var beforeFolder = regexp.MustCompile(`(\s*[(\[]|\s+[-|·–—]\s+|:\s+)$`)

// title returns a session's title, and where its folder's name starts if the title is little but that, or else -1.
// Any other title loses that name, which the row shows anyway, and gains that of its program if it lacks it.
func (n *Names) title(s *wire.Session) (title string, nameAt int) {
	title, name := Safe(s.Title), ending(n.path(s), 1)
	before, ok := strings.CutSuffix(strings.TrimRight(title, ")]"), name)
	rest := beforeFolder.ReplaceAllString(before, "")
	switch {
	case !ok || name == "":
	case !strings.ContainsFunc(before, unicode.IsLetter) || strings.HasSuffix(before, "/"):
		return title, len(before)
	case rest == before || s.Name != "":
	case strings.Contains(strings.ToLower(rest), strings.ToLower(s.Command)):
		return rest, -1
	default:
		return Join(Brief(s.Command), rest), -1
	}
	return title, -1
}

// Title returns a session's title in cols columns.
func (n *Names) Title(s *wire.Session, cols int) string {
	title, nameAt := n.title(s)
	if nameAt >= 0 {
		return shorten(title, nameAt+sharedStart(ending(n.path(s), 1), n.projects), cols)
	}
	if shared := sharedStart(title, n.titles); shared >= cols/2 {
		return shorten(title, shared, cols)
	}
	return safetext.Cut(title, cols) // a sentence is told by its start
}

// untold returns a session's folder and project, less the last part if the title has said that.
func (n *Names) untold(s *wire.Session) (folder, project string, isParent bool) {
	folder = n.path(s)
	project = n.project(folder)
	if _, nameAt := n.title(s); nameAt < 0 {
		return folder, project, false
	}
	name := ending(folder, 1)
	parent := func(path string) string { return strings.TrimSuffix(strings.TrimSuffix(path, name), "/") }
	return parent(folder), parent(project), true
}

// Project returns in cols columns what tells a session's folder from the others', if its title does not.
func (n *Names) Project(s *wire.Session, cols int) string {
	if s.Link.Name != "" {
		return ""
	}
	_, project, _ := n.untold(s)
	host := n.onHost(s, "", cols/2)
	if host != "" && project != "" {
		host += ":"
	}
	return host + shorten(project, sharedStart(project, n.projects), cols-uni.StringWidth(host))
}

// Context returns a session's folder and branch in cols columns. The running command comes
// first if the title is one that a prompt left, since that does not describe it.
func (n *Names) Context(s *wire.Session, cols int) string {
	if s.Link.Name != "" {
		return safetext.Cut(linkState(s.Link), cols)
	}
	// Some shells put the command line in the title just before they run it.
	if first, _, _ := strings.Cut(s.Title, " "); s.PromptTitle && first != s.Command {
		command := safetext.Cut(Safe(s.Command), cols/3)
		return Join(command, n.where(s, cols-uni.StringWidth(command+between)))
	}
	return n.where(s, cols)
}

// where gives up the folder's leading parts first. Then project and branch share the room.
func (n *Names) where(s *wire.Session, cols int) string {
	folder, project, isParent := n.untold(s)
	branch := Safe(s.Branch)
	for rest, dots := folder, ""; len(rest) >= max(len(project), 1); dots = "…/" {
		text := n.onHost(s, dots+rest, maxLabel)
		if isParent {
			text = "in " + text
		}
		text = Join(text, branch)
		if uni.StringWidth(text) <= cols {
			return text
		}
		_, rest, _ = strings.Cut(strings.TrimPrefix(rest, "/"), "/")
	}
	// Where there is no room to say a worktree's own words twice, its branch says them.
	own := project[sharedStart(project, n.projects):]
	repeats := n.onHost(s, "", cols) == "" && strings.HasSuffix(branch, own) && uni.StringWidth(Join("…"+own, "…"+own)) > cols
	whole := n.Project(s, cols)
	if repeats {
		whole = ""
	}
	if whole != "" && branch != "" {
		cols -= uni.StringWidth(between)
		branch = shorten(branch, sharedStart(branch, n.branches), max(cols-uni.StringWidth(whole), cols/2))
		return Join(n.Project(s, cols-uni.StringWidth(branch)), branch)
	}
	return Join(whole, shorten(branch, sharedStart(branch, n.branches), cols))
}

// Join puts on one line those of its arguments that are not empty.
func Join(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + between + second
}
