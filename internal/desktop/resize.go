package desktop

const styleFullScreen uint = 1 << 14 // NSWindowStyleMaskFullScreen

// draggingEdge tells a drag from the other reasons that macOS has to resize a window: waking,
// a change of displays, and entering full screen, which also counts as a live resize.
// Drawing inside the callbacks of those has crashed OpenGL on macOS 26.
func draggingEdge(inLiveResize bool, styleMask uint) bool {
	return inLiveResize && styleMask&styleFullScreen == 0
}
