package doctor

import (
	"os"

	"boringterminal/internal/desktop/cocoa"
)

const openGLRemedy = "run in a logged-in desktop session; some virtual machines have no OpenGL"

func checkCocoa(withGLFW bool) []finding {
	var findings []finding
	for _, problem := range cocoa.Verify(withGLFW) {
		findings = append(findings, fail(problem, "report this line with your version of macOS; the table is internal/desktop/cocoa/table.go"))
	}
	if findings == nil {
		return []finding{ok("every class and method exists, with the expected types")}
	}
	return findings
}

func checkDisplay() finding {
	if os.Getenv("SSH_CONNECTION") != "" {
		return warn("this is an ssh login, which may have no screen", "open the app on the Mac itself")
	}
	return ok("Cocoa")
}
