package render

import (
	"os"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// An API is what a window is created to be drawn with.
type API int

// The APIs.
const (
	OpenGL API = iota
	NoOpenGL
)

// APIs returns those that a Renderer can use on this display, best first.
func APIs() []API {
	switch {
	case shadersForced() || !softwareSuits():
		return []API{OpenGL}
	case displayHasGPU():
		return []API{OpenGL, NoOpenGL}
	}
	return []API{NoOpenGL}
}

func shadersForced() bool { return os.Getenv("BORINGTERMINAL_RENDERER") == "gpu" }

// runsOnCPU reports whether OpenGL's name for its renderer is one of Mesa's for the CPU.
func runsOnCPU(name string) bool {
	return strings.HasPrefix(name, "llvmpipe") || strings.HasPrefix(name, "softpipe")
}

// Hint asks GLFW to create the next window for the API.
func (a API) Hint() {
	if a == NoOpenGL {
		glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
		return
	}
	glfw.WindowHint(glfw.ClientAPI, glfw.OpenGLAPI)
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.CocoaGraphicsSwitching, glfw.True) // leave a laptop's second GPU asleep
	glfw.WindowHint(glfw.AlphaBits, 0)
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
}
