package cocoa

import (
	"fmt"
	"strings"
)

// A lookup returns the type encoding that the system has for m, or "" if m's
// class lacks the method.
type lookup func(m *Method) (types string, classExists bool)

// verify compares methods with the system and describes each difference.
// GLFW's classes exist only in a program that has the window.
func verify(methods []*Method, find lookup, withGLFW bool) (problems []string) {
	for _, m := range methods {
		if !withGLFW && strings.HasPrefix(m.Class, "GLFW") {
			continue
		}
		switch types, classExists := find(m); {
		case !classExists:
			problems = append(problems, fmt.Sprintf("%s: no such class", m))
		case m.kind == ours:
		case types == "":
			problems = append(problems, fmt.Sprintf("%s: no such method", m))
		case plainTypes(types) != m.Types:
			problems = append(problems, fmt.Sprintf("%s: has types %s, not %s", m, plainTypes(types), m.Types))
		}
	}
	return problems
}

// plainTypes removes from a runtime's encoding what does not change a call:
// stack offsets, the const and oneway qualifiers, and Intel's spelling of BOOL.
func plainTypes(types string) string {
	depth := 0
	return strings.Map(func(r rune) rune {
		switch {
		case r == '{':
			depth++
		case r == '}':
			depth--
		case depth > 0:
		case r >= '0' && r <= '9', r == 'r', r == 'V':
			return -1
		case r == 'c':
			return 'B'
		}
		return r
	}, types)
}

// String returns the method as Apple writes it: -[NSDockTile setBadgeLabel:].
func (m *Method) String() string {
	sign := "-"
	if m.kind == onClass {
		sign = "+"
	}
	return sign + "[" + m.Class + " " + m.Selector + "]"
}
